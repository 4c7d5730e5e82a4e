package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plingside/host/internal/base/words"
	"plingside/protocol"
)

// FindTool is the host's own tool that finds the actions which had no room in a request.
const FindTool = "find_actions"

const (
	mostGuidanceRunes = 600
	mostPlaybookSteps = 8
)

// Ranked gives the pages' actions, those that fit a query best first, and how many share a word with it.
func (t Tools) Ranked(query string) (ranked Tools, matching int) {
	ranked = slices.DeleteFunc(slices.Clone(t), func(tool Tool) bool { return tool.Own })
	texts, scoreOf := make([]string, len(ranked)), map[string]float64{}
	for i, tool := range ranked {
		texts[i] = tool.about
	}
	for i, score := range words.Scores(query, texts) {
		if scoreOf[ranked[i].Name] = score; score > 0 {
			matching++
		}
	}
	slices.SortStableFunc(ranked, func(a, b Tool) int { return cmp.Compare(scoreOf[b.Name], scoreOf[a.Name]) })
	return ranked, matching
}

// about gives the words by which an action is found.
func about(c protocol.Capability) string {
	parts := slices.Concat([]string{c.ID, c.Label, cut(c.Description, mostDescriptionRunes)}, c.ScopePath, []string{c.Summary}, c.Examples)
	return cut(strings.Join(parts, " "), mostLineRunes)
}

// Actions answers the find tool with a window of the matches.
func Actions(tools Tools, offset, total int) string {
	if len(tools) == 0 {
		return fmt.Sprintf("No actions here; %d match in all. Try other words, or none.", total)
	}
	var lines []string
	for _, tool := range tools {
		description, _, _ := strings.Cut(tool.Description, "\n")
		lines = append(lines, tool.Name+": "+word(description))
	}
	return window("actions", lines, offset, total)
}

// guidance gives what a site says of how to use an action, as a block of page data to follow its description.
func guidance(c protocol.Capability) string {
	var lines []string
	room := mostGuidanceRunes
	add := func(label, text string) {
		if text = cut(strings.TrimSpace(text), min(room, 2*mostValueRunes)); room > 0 && text != "" && text != c.Description {
			lines, room = append(lines, label+text), max(room-len([]rune(text)), 0)
		}
	}
	add("", c.Summary)
	for i, step := range c.Playbook[:min(len(c.Playbook), mostPlaybookSteps)] {
		add(fmt.Sprint(i+1, ". "), step)
	}
	add("when it has worked: ", c.SuccessHint)
	if len(lines) == 0 {
		return ""
	}
	return "\n" + block(lines)
}
