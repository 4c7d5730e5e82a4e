package keys

import (
	"context"
	"strings"
	"sync"
	"time"

	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
)

const (
	tokenLife   = 5 * time.Minute
	commandWait = time.Minute
	maxKeyBytes = 16 << 10
)

// Tokens runs commands that print short-lived tokens, and keeps each token briefly, in memory alone.
// It is safe for concurrent use.
type Tokens struct {
	mu     sync.Mutex
	cached map[string]token
}

type token struct {
	text    string
	expires time.Time
}

// Get gives the command's token. With renew it runs the command even if it has one.
func (t *Tokens) Get(ctx context.Context, command string, renew bool) (string, error) {
	t.mu.Lock()
	cached := t.cached[command]
	t.mu.Unlock()
	if !renew && time.Now().Before(cached.expires) {
		return cached.text, nil
	}
	text, err := run(ctx, command)
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		// Neither the command nor its output is quoted, since either may hold a secret.
		return "", problem.New("key_command", "Run key_command from config.toml in a terminal. It must print only the token.",
			"The command that gives the key failed: %v.", err)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.cached == nil {
		t.cached = map[string]token{}
	}
	t.cached[command] = token{text, time.Now().Add(tokenLife)}
	return text, nil
}

func run(ctx context.Context, command string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, commandWait)
	defer cancel()
	var output bounded
	cmd := shell(ctx, command)
	cmd.Stdout, cmd.WaitDelay = &output, time.Second
	err := cmd.Run()
	text := strings.TrimSpace(output.text.String())
	switch {
	case ctx.Err() != nil:
		return "", phrase.Errorf("it took more than a minute")
	case err != nil:
		return "", err
	case text == "":
		return "", phrase.Errorf("it printed nothing")
	case !WellFormed(text):
		return "", phrase.Errorf("it printed more than a token")
	}
	return text, nil
}

// WellFormed reports whether text can be a key: one word of printable ASCII, which is safe in a header.
func WellFormed(text string) bool {
	return len(text) <= maxKeyBytes && !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' })
}

type bounded struct{ text strings.Builder }

func (b *bounded) Write(data []byte) (int, error) {
	if b.text.Len() > maxKeyBytes {
		return 0, phrase.Errorf("it printed more than a token")
	}
	return b.text.Write(data)
}
