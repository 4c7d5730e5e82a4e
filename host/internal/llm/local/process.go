package local

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"plingside/host/internal/base/problem"
)

const (
	startWait = 3 * time.Minute
	// stopWait is within the two seconds that a browser gives its host to end.
	stopWait = 1500 * time.Millisecond
	pollGap  = 100 * time.Millisecond
)

type process struct {
	cmd    *exec.Cmd
	exited chan struct{}
}

// launch starts a server and waits until it is ready. Its output goes to a file, never to our stdout.
func (e *Engines) launch(ctx context.Context, name string, args, env []string, ready func() bool) error {
	program, found := findProgram(name)
	if !found {
		return notInstalled(name)
	}
	logPath := filepath.Join(e.dataDir, name+".log")
	failed := func(what any) error {
		return problem.WithHint(problem.New("local_start", "", "%s did not start: %v.", name, what), "Its own account is in %s. An update of it may help.", logPath)
	}
	output, err := os.OpenFile(logPath, os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o600)
	if err != nil {
		return failed(err)
	}
	defer output.Close()
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = append(os.Environ(), env...), output, output, attributes()
	server, err := e.start(cmd)
	if err != nil {
		return failed(err)
	}
	for deadline := time.After(startWait); !ready(); {
		select {
		case <-server.exited:
			return failed(cmd.ProcessState)
		case <-deadline:
			server.stop()
			return failed("it was not ready in three minutes")
		case <-ctx.Done():
			server.stop()
			return ctx.Err()
		case <-time.After(pollGap):
		}
	}
	return nil
}

func (e *Engines) start(cmd *exec.Cmd) (*process, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return nil, os.ErrClosed
	}
	server, began := &process{cmd, make(chan struct{})}, make(chan error)
	go func() {
		// Linux signals the server when the thread that started it ends, so this one must last.
		runtime.LockOSThread()
		defer close(server.exited)
		err := cmd.Start()
		if began <- err; err == nil {
			_ = cmd.Wait() // ProcessState says how it ended.
		}
	}()
	if err := <-began; err != nil {
		return nil, err
	}
	e.started = append(e.started, server)
	return server, nil
}

func (p *process) stop() {
	if p.cmd.Process.Signal(syscall.SIGTERM) == nil {
		select {
		case <-p.exited:
		case <-time.After(stopWait):
		}
	}
	_ = p.cmd.Process.Kill() // It fails only if the server has ended.
	<-p.exited
}

// exclusively keeps two hosts from doing the same work at once.
func (e *Engines) exclusively(ctx context.Context, name string, work func() error) error {
	lock := flock.New(filepath.Join(e.dataDir, name+".lock"))
	if _, err := lock.TryLockContext(ctx, pollGap); ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return problem.WithHint(problem.New("local_start", "", "Cannot take a lock: %v.", err), "Check the permissions of %s.", e.dataDir)
	}
	defer lock.Close()
	return work()
}
