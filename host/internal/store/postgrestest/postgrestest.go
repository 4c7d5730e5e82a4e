// Package postgrestest starts a real PostgreSQL server for a test.
package postgrestest

import (
	"fmt"
	"net"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

// Server is on a loopback port of its own, and ends with its test.
type Server struct {
	URL string

	t            *testing.T
	folder, port string
}

// Start makes a new database and starts its server.
func Start(t *testing.T) *Server {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{t: t, port: strconv.Itoa(free.Addr().(*net.TCPAddr).Port)}
	_ = free.Close()
	s.URL, s.folder = fmt.Sprintf("postgres://plingside@127.0.0.1:%s/postgres?sslmode=disable", s.port), s.script("create")
	t.Cleanup(func() { s.script("remove", s.folder) })
	s.Resume()
	return s
}

// Crash ends the server at once.
func (s *Server) Crash() { s.script("crash", s.folder) }

// Resume starts it again, and waits until it answers.
func (s *Server) Resume() { s.script("start", s.folder, s.port) }

func (s *Server) script(args ...string) string {
	_, here, _, _ := runtime.Caller(0)
	script := filepath.Join(filepath.Dir(here), "../../../../scripts/test-postgres.sh")
	printed, err := exec.Command("sh", append([]string{script}, args...)...).CombinedOutput()
	if err != nil {
		s.t.Fatalf("%v: %s", err, printed)
	}
	return strings.TrimSpace(string(printed))
}
