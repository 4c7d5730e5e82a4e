package server

import (
	"context"
	"os"

	"plingside/host/internal/base/bundle"
	"plingside/host/internal/server/greeting"
	"plingside/protocol"
)

// greetExtension notes the greeting for doctor, unless it is doctor's own or a throwaway browser's.
func (s *server) greetExtension(_ context.Context, hello protocol.Hello) (protocol.Hello, error) {
	if hello.Release != "" && os.Getenv(ThrowawayVariable) == "" {
		greeting.Save(s.dataDir, greeting.Greeting{Extension: hello})
	}
	return protocol.Hello{Version: protocol.Version, Release: bundle.Release}, nil
}
