package phrase

import "strconv"

// Records is a count that %s writes with its English noun, and %d without.
type Records int

func (n Records) String() string {
	if n == 1 {
		return "1 record"
	}
	return strconv.Itoa(int(n)) + " records"
}
