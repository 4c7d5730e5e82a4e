package local

import "syscall"

func installDirs() []string { return nil }

// attributes end the server with the host, even when the browser kills the host.
func attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM} }
