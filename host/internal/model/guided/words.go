package guided

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"plingside/host/internal/chat"
)

var (
	// Chinese has no spaces, so each of its characters counts as a word.
	wordPattern = regexp.MustCompile(`\p{Han}|[^\P{L}\p{Han}]+|\p{N}+`)
	hasHan      = regexp.MustCompile(`\p{Han}`)
	meansAll    = regexp.MustCompile(`(?i)\b(all|every|each|everything|both)\b|所有|全部`)
	fillers     = words(`a an the my our this that it its one of in on at to for from with by about and or is are was be do does
		what which who when where how many much there i me you s item entry entries row record list id name number all every each everything both
		的 个 那 这 条 项 所 有 全 部`)
	// ordinals are in order from the last place, through the first, to the tenth.
	ordinals = []string{"last|final|bottom|最后一?", "first|top|1st|第一", "second|2nd|第二", "third|3rd|第三", "fourth|4th|第四",
		"fifth|5th|第五", "sixth|6th|第六", "seventh|7th|第七", "eighth|8th|第八", "ninth|9th|第九", "tenth|10th|第十"}
	ordinalPattern = regexp.MustCompile(`(?i)(?:^|[^a-z0-9])(?:(` + strings.Join(ordinals, ")|(") + `))(?:$|[^a-z0-9一二三四五六七八九十])`)
)

var negation = regexp.MustCompile(`\b(?:not|\w+n['’]t)(?: yet| been)? (done|\w+ed|read|paid)\b`)

// words splits text into stems, and makes one word of "not done".
func words(text string) []string {
	found := wordPattern.FindAllString(negation.ReplaceAllString(strings.ToLower(text), "un$1"), -1)
	for i, word := range found {
		found[i] = stem(word)
	}
	return found
}

// stem makes "descale", "descales" and "descaled" one word, and "ship" and "shipped".
func stem(word string) string {
	if len(word) > 2 && !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "us") {
		word = strings.TrimSuffix(word, "s")
	}
	if root, past := strings.CutSuffix(word, "ed"); past && len(root) > 2 {
		if last := root[len(root)-1]; last == root[len(root)-2] && strings.IndexByte("bgmnpt", last) >= 0 {
			return root[:len(root)-1]
		}
		return root
	}
	if len(word) > 4 {
		return strings.TrimSuffix(word, "e")
	}
	return word
}

// keywords leaves out the words that could be said of any record, such as those of a tool's description.
func keywords(text, generic string) []string {
	common := words(generic)
	return slices.DeleteFunc(words(text), func(word string) bool { return slices.Contains(fillers, word) || slices.Contains(common, word) })
}

// terms are the words that name a record: its id, label and values, and the state of its switches.
func terms(record chat.Record) []string {
	all := words(record.ID + " " + record.Label)
	// "Backup" finds "Back up".
	for i := range max(len(all)-1, 0) {
		all = append(all, all[i]+all[i+1])
	}
	for name, value := range record.Fields {
		completes := slices.Equal(senses(name), words("complete"))
		switch {
		case value == true && completes:
			name = "done complete finished ticked checked"
		case value == false && completes:
			name = "undone uncompleted incomplete unfinished unticked unchecked open pending left remaining outstanding"
		case value == false:
			name = "un" + name
		case value == nil:
			continue
		case value != true:
			name = fmt.Sprint(value)
		}
		all = append(all, words(name)...)
	}
	return all
}

// ordinal takes a place out of text: 1 for the first, -1 for the last, and 0 if it names none.
func ordinal(text string) (place int, rest string) {
	at := ordinalPattern.FindStringSubmatchIndex(text)
	for group := 1; at != nil && group <= len(ordinals); group++ {
		if start, end := at[2*group], at[2*group+1]; start >= 0 {
			if place = group - 1; place == 0 {
				place = -1
			}
			return place, text[:start] + " " + text[end:]
		}
	}
	return 0, text
}

// closest gives the records that share the most words with wanted, how many those are,
// and how many of the words any record has.
func closest(records []chat.Record, wanted []string) (best []chat.Record, shared, known int) {
	anywhere := map[int]bool{}
	for _, record := range records {
		own, count := terms(record), 0
		for i, word := range wanted {
			if slices.Contains(own, word) {
				anywhere[i], count = true, count+1
			}
		}
		if count > shared {
			best, shared = nil, count
		}
		if count == shared {
			best = append(best, record)
		}
	}
	return best, shared, len(anywhere)
}

// at picks by place. Of a list that is only partly known, it takes the page's own positions.
func at(records []chat.Record, place int, partial bool) []chat.Record {
	for i, record := range records {
		position, total := i+1, len(records)
		if partial {
			position, total = record.Position, record.Total
		}
		if position == place || place < 0 && position == total {
			return []chat.Record{record}
		}
	}
	return nil
}
