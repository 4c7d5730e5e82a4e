package sharing

import (
	"crypto/rand"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"plingside/host/internal/base/problem"
)

const (
	socketSuffix = ".sock"
	mostClients  = 32
)

// Folder is where the hosts that share keep their sockets.
func Folder(dataDir string) string { return filepath.Join(dataDir, "run") }

// Sockets lists them.
func Sockets(folder string) (paths []string) {
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		if strings.HasSuffix(file.Name(), socketSuffix) {
			paths = append(paths, filepath.Join(folder, file.Name()))
		}
	}
	return paths
}

// listen opens a socket under a new name. The folder keeps other users out before the socket's own mode does.
func (h *Hub) listen() (err error) {
	if h.Listen != nil {
		if h.listener, err = h.Listen(); err == nil {
			go h.accept(h.listener)
		}
		return err
	}
	removeDead(h.Folder)
	path := filepath.Join(h.Folder, rand.Text()[:8]+socketSuffix)
	err = errors.Join(os.MkdirAll(h.Folder, 0o700), os.Chmod(h.Folder, 0o700))
	if err == nil {
		h.listener, err = net.Listen("unix", path)
	}
	if err != nil {
		return problem.New("socket_failed", "A socket's path may have about 100 characters; set PLINGSIDE_HOME to a shorter folder of your own.",
			"The local socket cannot be opened: %v", err)
	}
	_ = os.Chmod(path, 0o600)
	go h.accept(h.listener)
	return nil
}

// removeDead removes the sockets that killed hosts left behind.
func removeDead(folder string) {
	for _, path := range Sockets(folder) {
		if probe, err := net.Dial("unix", path); err == nil {
			_ = probe.Close()
		} else if errors.Is(err, syscall.ECONNREFUSED) {
			_ = os.Remove(path)
		}
	}
}

func (h *Hub) accept(listener net.Listener) {
	for {
		socket, err := listener.Accept()
		if err != nil {
			return
		}
		h.mu.Lock()
		if h.listener == listener && len(h.clients) < mostClients {
			h.clients = append(h.clients, h.serve(socket))
		} else {
			_ = socket.Close()
		}
		h.mu.Unlock()
	}
}
