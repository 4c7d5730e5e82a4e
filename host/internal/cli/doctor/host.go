package doctor

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/base/bundle"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/transport/native"
	"plingside/host/internal/transport/rpc"
	"plingside/install"
	"plingside/protocol"
)

const (
	hostLink     = "Host"
	startTimeout = 15 * time.Second
	reinstall    = "Run `plingside install` (with --system if it is the machine's) to replace it."
)

// checkHost starts a program as a browser does, and greets it.
func checkHost(ctx context.Context, program string) install.Finding {
	hello, err := greet(ctx, program)
	switch {
	case err != nil:
		return failure(hostLink, err)
	case hello.Release != bundle.Release:
		return warning(hostLink, "Run the newer program's `plingside install`.",
			"%s is release %s, and this program is %s.", program, hello.Release, bundle.Release)
	}
	return ok(hostLink, "%s starts, and is release %s.", program, hello.Release)
}

func greet(ctx context.Context, program string) (hello protocol.Hello, err error) {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	var complaint bytes.Buffer
	host := exec.CommandContext(ctx, program, "chrome-extension://"+install.ExtensionID+"/")
	host.Stderr, host.WaitDelay = &complaint, time.Second
	in, inErr := host.StdinPipe()
	out, outErr := host.StdoutPipe()
	if err := cmp.Or(inErr, outErr, host.Start()); err != nil {
		return hello, problem.New(protocol.CodeHostExited, reinstall, "%s cannot be started: %v", program, err)
	}
	log := logrus.New()
	log.SetOutput(io.Discard)
	conn := rpc.Connect(ctx, native.Over(out, in), rpc.Methods{}, log)

	// With no release, the host does not take this for an extension's greeting.
	hello, err = rpc.Call(ctx, conn, protocol.HostHello, protocol.Hello{Version: protocol.Version})
	_ = in.Close()
	ending := host.Wait()
	if _, isItsOwn := errors.AsType[*protocol.Problem](err); err == nil || isItsOwn {
		return hello, err
	}
	said, _, _ := strings.Cut(complaint.String(), "\n")
	return hello, problem.New(protocol.CodeHostExited, reinstall, "%s does not answer as the host (%v). %.300s", program, cmp.Or(ctx.Err(), ending, err), said)
}
