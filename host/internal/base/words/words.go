// Package words compares texts by their words. It knows scripts, and no language.
package words

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Two words with this many letters in common at their start may be forms of one word.
const shortestStem = 4

// Of gives a text's words without case or accents. Names such as "addItem" and "add_item" are two words,
// and a script that is written without spaces gives each pair of its characters.
func Of(text string) (words []string) {
	var run []rune
	flush := func() {
		if len(run) > 2 && isUnspaced(run[0]) {
			for i := range run[1:] {
				words = append(words, string(run[i:i+2]))
			}
		} else if len(run) > 0 {
			words = append(words, cases.Fold().String(string(run)))
		}
		run = nil
	}
	for _, r := range norm.NFKD.String(text) {
		switch {
		case unicode.Is(unicode.Mn, r):
		case !unicode.In(r, unicode.L, unicode.N, unicode.Mc):
			flush()
		default:
			if len(run) > 0 && parts(run[len(run)-1], r) {
				flush()
			}
			run = append(run, r)
		}
	}
	flush()
	return words
}

func parts(a, b rune) bool {
	return isUnspaced(a) != isUnspaced(b) || unicode.IsDigit(a) != unicode.IsDigit(b) || unicode.IsLower(a) && unicode.IsUpper(b)
}

func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// Alike reports whether two words are the same, or differ only in a short ending. Numbers must be the same.
func Alike(a, b string) bool {
	x, y := []rune(a), []rune(b)
	common := 0
	for common < min(len(x), len(y)) && x[common] == y[common] {
		common++
	}
	return a == b || common >= shortestStem && !unicode.IsDigit(x[0]) && min(len(x), len(y))-common <= 1 && max(len(x), len(y))-common <= 3
}

// Has reports whether one of the words is like word.
func Has(words []string, word string) bool {
	return slices.ContainsFunc(words, func(other string) bool { return Alike(other, word) })
}

// Within reports whether every word of part is in text. A part with no words is looked for as it is.
func Within(part, text string) bool {
	if strings.Contains(text, part) && !strings.ContainsFunc(part, func(r rune) bool { return unicode.IsDigit(r) || unicode.IsLetter(r) && !isUnspaced(r) }) {
		return true
	}
	wanted, held := Of(part), Of(text)
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(word string) bool { return !Has(held, word) })
}

// Scores says how well each text fits a query: 0 if they share no word, and more for the words that few texts have.
func Scores(query string, texts []string) []float64 {
	held := make([][]string, len(texts))
	for i, text := range texts {
		held[i] = Of(text)
	}
	scores := make([]float64, len(texts))
	for _, word := range slices.Compact(slices.Sorted(slices.Values(Of(query)))) {
		var holders []int
		for i := range held {
			if Has(held[i], word) {
				holders = append(holders, i)
			}
		}
		for _, i := range holders {
			scores[i] += math.Log(1 + float64(len(texts))/float64(len(holders)))
		}
	}
	return scores
}
