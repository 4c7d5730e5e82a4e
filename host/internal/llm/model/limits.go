package model

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Servers state their limits in sentences and fields of their own, so these are read from a refusal's whole body.
var (
	overflowWords = regexp.MustCompile(`(?i)context.(length|size|window|limit)|prompt (is )?too long|input is too long|too many tokens|` +
		`maximum (number of tokens|model length|prompt length)|\bn_ctx\b`)
	windowWords = regexp.MustCompile(`(?i)(?:\bn_ctx|context.(?:length|size|window)|(?:model|prompt) length|tokens allowed|configured limit)` +
		`(?:[\s"':=(]|is|of|only)*(\d[\d,]{2,10})|\d(?: tokens)? > (\d{3,9})`)
	delayWords = regexp.MustCompile(`(?i)(?:retry.?(?:delay|after|in)(?:.?seconds|.?(ms))?|try again (?:in|after))[\s\\"':=]*((?:[\d.]+ ?(?:ms|mil|h|m|s)?)+)`)
)

func (f *failure) overflows() bool {
	return f.status == http.StatusRequestEntityTooLarge || f.status != http.StatusTooManyRequests && overflowWords.MatchString(f.body)
}

// window is the size of the context that a refusal names, or 0.
func (f *failure) window() int {
	match := windowWords.FindStringSubmatch(f.body)
	if match == nil {
		return 0
	}
	size, _ := strconv.Atoi(strings.ReplaceAll(match[1]+match[2], ",", ""))
	return size
}

// delayIn finds a wait such as "retryDelay":"37s", "retry_after":3 or "try again in 1m30s".
func delayIn(body string) (longest time.Duration) {
	for _, match := range delayWords.FindAllStringSubmatch(body, -1) {
		written := strings.NewReplacer(" ", "", "mil", "ms").Replace(strings.TrimRight(strings.ToLower(match[2]), ". "))
		delay, err := time.ParseDuration(written)
		if err != nil && match[1] != "" {
			delay, _ = time.ParseDuration(written + "ms")
		} else if err != nil {
			delay, _ = time.ParseDuration(written + "s")
		}
		longest = max(longest, delay)
	}
	return longest
}

func delayInHeader(header http.Header) time.Duration {
	for _, name := range []string{"Retry-After-Ms", "Retry-After"} {
		if count, err := strconv.ParseFloat(header.Get(name), 64); err == nil && count >= 0 {
			if name == "Retry-After" {
				count *= 1000
			}
			return time.Duration(min(count, 1e9)) * time.Millisecond
		}
	}
	if at, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return time.Until(at)
	}
	return 0
}
