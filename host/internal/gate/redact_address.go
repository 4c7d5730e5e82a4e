package gate

import (
	"encoding/hex"
	"regexp"
	"strings"

	"plingside/host/internal/base/jsontext"
)

// An address that is another's parameter is encoded once more.
const mostEncodings = 3

var (
	escapedByte = regexp.MustCompile(`%[0-9A-Fa-f]{2}`)
	parameter   = regexp.MustCompile(`[^#/?&;=]+=[^#&;?]*`)
)

// unescape leaves a "%" that starts no escape, for which net/url would give up on the whole text.
func unescape(text string) string {
	return escapedByte.ReplaceAllStringFunc(text, func(escape string) string {
		decoded, _ := hex.DecodeString(escape[1:])
		return string(decoded)
	})
}

// evenEncoded makes replace find what an address spells with "%" and "+". Only a text that holds such a value is decoded.
func evenEncoded(replace func(string) string) func(string) string {
	return func(text string) string {
		text = replace(text)
		decoded := text
		for i := 0; i < mostEncodings && strings.ContainsAny(decoded, "%+"); i++ {
			spaced := unescape(strings.ReplaceAll(decoded, "+", " "))
			decoded = unescape(decoded)
			if cleaned := replace(decoded); cleaned != decoded {
				text, decoded = cleaned, cleaned
				spaced = strings.ReplaceAll(cleaned, "+", " ")
			}
			if cleaned := replace(spaced); cleaned != spaced {
				text, decoded = cleaned, cleaned
			}
		}
		return text
	}
}

// redactParameters takes redacted fields out of a path or a hash, where a router may keep them as name=value.
func (r *redactor) redactParameters(address string) string {
	return parameter.ReplaceAllStringFunc(address, func(pair string) string {
		name, value, _ := strings.Cut(pair, "=")
		if !r.rules.Redacts(unescape(name)) {
			return pair
		}
		r.remember(jsontext.Of(unescape(value)))
		r.remember(jsontext.Of(unescape(strings.ReplaceAll(value, "+", " "))))
		return name + "=" + redacted
	})
}
