package agent

import (
	"regexp"
	"slices"
	"strings"

	"plingside/host/internal/gate"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

var citation = regexp.MustCompile(`\[([^\[\]\n]{1,200})\]`)

// citable holds the records that an answer may cite. Two pages may each have a record with one id.
type citable struct {
	// byPage maps a page's key and a record's id to the record.
	byPage map[string]map[string]protocol.RecordRef
	// touched holds the records that the task's steps named or changed.
	touched []protocol.RecordRef
}

func (c *citable) note(page string, ids []string, records []protocol.PageRecord) {
	if c.byPage == nil {
		c.byPage = map[string]map[string]protocol.RecordRef{}
	}
	if c.byPage[page] == nil {
		c.byPage[page] = map[string]protocol.RecordRef{}
	}
	known := c.byPage[page]
	for _, id := range ids {
		known[id] = protocol.RecordRef{Page: page, ID: id, Label: known[id].Label}
	}
	for _, record := range records {
		known[record.ID] = protocol.RecordRef{Page: page, ID: record.ID, Label: gate.Label(record)}
	}
}

func (c *citable) noteStep(step protocol.Step) {
	touch := func(record *protocol.RecordRef) {
		if record != nil && !slices.Contains(c.touched, *record) {
			c.touched = append(c.touched, *record)
		}
	}
	touch(step.Record)
	for _, change := range step.Changes {
		touch(change.Record)
	}
}

// in gives the records that a text cites. An id that could mean either of two records cites neither.
func (c *citable) in(text string, pages []view.Page) (cited []protocol.RecordRef) {
	for _, match := range citation.FindAllStringSubmatch(text, 200) {
		found := c.named(match[1], pages)
		found = prefer(found, func(record protocol.RecordRef) bool {
			return record.Label != "" && strings.Contains(text, record.Label)
		})
		found = prefer(found, func(record protocol.RecordRef) bool {
			return slices.ContainsFunc(c.touched, func(other protocol.RecordRef) bool { return other.Page == record.Page && other.ID == record.ID })
		})
		if len(found) == 1 && !slices.Contains(cited, found[0]) {
			cited = append(cited, found[0])
		}
	}
	return cited
}

// named gives every record that the words between two brackets could mean, on the open pages or else on those that were left.
func (c *citable) named(words string, pages []view.Page) (found []protocol.RecordRef) {
	for _, page := range pages {
		known := c.byPage[page.Key]
		id, namesPage := strings.CutPrefix(words, view.Cite(page, ""))
		if record, ok := known[id]; ok && namesPage {
			record.CitedAs = words
			return []protocol.RecordRef{record}
		} else if record, ok := known[words]; ok {
			found = append(found, record)
		}
	}
	if len(found) > 0 {
		return found
	}
	for _, known := range c.byPage {
		if record, ok := known[words]; ok {
			found = append(found, record)
		}
	}
	return found
}

// prefer keeps the records that fit, unless none does.
func prefer(records []protocol.RecordRef, fits func(protocol.RecordRef) bool) []protocol.RecordRef {
	if !slices.ContainsFunc(records, fits) {
		return records
	}
	return slices.DeleteFunc(records, func(record protocol.RecordRef) bool { return !fits(record) })
}
