package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/term"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

// A terminal obeys control characters, and these reorder what it shows.
func isUnsafe(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

func escape(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if isUnsafe(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// say prints one line. Whatever a page or a model wrote stays text on that line.
func say(out io.Writer, format string, args ...any) {
	fmt.Fprintln(out, escape(fmt.Sprintf(format, args...)))
}

func sayLines(out io.Writer, text string) {
	for line := range strings.Lines(text) {
		say(out, "%s", strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "))
	}
}

// printJSON prints one line. Its escapes are JSON's own, so the value stays the same.
func printJSON(value any) { say(os.Stdout, "%s", jsontext.Of(value)) }

func printProblem(shown *protocol.Problem) {
	sayLines(os.Stderr, "plingside: "+shown.Message)
	if shown.Hint != "" {
		say(os.Stderr, "hint: %s", shown.Hint)
	}
}

func hasTerminal() bool { return term.IsTerminal(int(os.Stdin.Fd())) }

var (
	typed  = bufio.NewReader(os.Stdin)
	asking sync.Mutex
)

// confirm asks on the terminal. With none, the answer is no.
func confirm(question string) bool {
	if !hasTerminal() {
		return false
	}
	answer := strings.ToLower(prompt(question + " [y/N]"))
	return answer == "y" || answer == "yes"
}

// prompt gives the line that is typed in answer.
func prompt(question string) string {
	asking.Lock()
	defer asking.Unlock()
	fmt.Fprintf(os.Stderr, "%s ", escape(question))
	line, _ := typed.ReadString('\n')
	return strings.TrimSpace(line)
}
