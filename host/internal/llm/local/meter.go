package local

import (
	"context"
	"time"

	"plingside/protocol"
)

const reportGap = 100 * time.Millisecond

// meter reports a download's progress a few times a second, and ends one that has stalled.
type meter struct {
	progress         func(protocol.Progress)
	completed, total int64
	reported         time.Time
	watchdog         *time.Timer
	cancel           context.CancelCauseFunc
}

func newMeter(ctx context.Context, progress func(protocol.Progress)) (context.Context, *meter) {
	ctx, cancel := context.WithCancelCause(ctx)
	return ctx, &meter{progress: progress, cancel: cancel, watchdog: time.AfterFunc(downloadStall, func() { cancel(errStalled) })}
}

func (m *meter) Write(data []byte) (int, error) {
	m.set(m.completed+int64(len(data)), m.total)
	return len(data), nil
}

func (m *meter) set(completed, total int64) {
	m.watchdog.Reset(downloadStall)
	moved := completed != m.completed || total != m.total
	m.completed, m.total = completed, total
	if moved && (completed == total || time.Since(m.reported) >= reportGap) {
		m.reported = time.Now()
		m.progress(protocol.Progress{Stage: "downloading", Completed: completed, Total: total})
	}
}

func (m *meter) stop() {
	m.watchdog.Stop()
	m.cancel(nil)
}
