package policy

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

// ManagedName is the name of the source that the browser gives.
const ManagedName = "the browser's managed storage"

const longestWait = 20 * time.Second

var errPending = problem.New(Pending, "Try again in a moment. If it goes on, restart the browser and run `plingside doctor`.",
	"The browser has not yet said what its managed policy is, so nothing runs.")

// Files names the policy files. Either may be "".
type Files struct {
	// Machine is MachineFile, but in tests. Extra is a command's --policy.
	Machine, Extra string
	// Alias, if it is set, names them in a refusal, for a reader who must not learn their paths.
	Alias string
}

// Load reads the files now, and joins them with what managed storage holds.
func (f Files) Load(managed protocol.Object) (p Policy) {
	var machine *Source
	if f.Machine != "" {
		if machine, p.broken = readMachine(f.Machine); machine != nil {
			p.Sources = append(p.Sources, *machine)
		}
	}
	add := func(source Source, err error) {
		if p.broken = cmp.Or(p.broken, err); err == nil {
			source.Document = source.ForBrowser()
			p.Sources = append(p.Sources, source)
		}
	}
	if !jsontext.IsEmpty(managed) {
		document, err := parse(protocol.File{Name: ManagedName, Content: managed})
		add(Source{Name: ManagedName, Document: document, folder: filepath.Dir(f.Machine)}, err)
	} else if machine != nil && machine.RequireManagedPolicy {
		p.broken = Rule{"requireManagedPolicy", machine.Name}.Refuse("This browser has no managed policy, so nothing runs")
	}
	if f.Extra != "" {
		document, err := Read(f.Extra)
		add(Source{Name: f.Extra, Document: document, folder: filepath.Dir(f.Extra), isUsers: true}, err)
	}
	for i := range p.Sources {
		p.Sources[i].Name = cmp.Or(f.Alias, p.Sources[i].Name)
	}
	return p
}

// Watcher gives a host its policy. It reads the files at every question, so a change applies before the next
// action. It is safe for concurrent use.
type Watcher struct {
	files Files

	mu      sync.Mutex
	managed protocol.Object
	// answered is closed once managed storage has given an answer that can be believed.
	answered chan struct{}
}

// Watch starts with managed storage unanswered, so that nothing runs.
func Watch(files Files) *Watcher { return &Watcher{files: files, answered: make(chan struct{})} }

// Receive takes what the extension read, and reports whether it is believed. Just after it is loaded, a browser
// says that it has nothing while its policy is on the way. That is waited out wherever a policy is to be expected.
func (w *Watcher) Receive(managed protocol.ManagedPolicy) bool {
	if managed.Early && jsontext.IsEmpty(managed.Values) &&
		(managed.Forced || browserHasPolicyFor(managed.Extension) || slices.ContainsFunc(w.files.Load(nil).Sources, func(s Source) bool { return s.RequireManagedPolicy })) {
		return false
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.managed = managed.Values; !w.hasAnswer() {
		close(w.answered)
	}
	return true
}

func (w *Watcher) hasAnswer() bool {
	select {
	case <-w.answered:
		return true
	default:
		return false
	}
}

// Now never waits. Until managed storage has answered, the policy that it gives stops everything.
func (w *Watcher) Now() Policy {
	w.mu.Lock()
	managed, hasAnswer := w.managed, w.hasAnswer()
	w.mu.Unlock()
	p := w.files.Load(managed)
	if !hasAnswer {
		p.broken = errPending
	}
	return p
}

// Await gives managed storage time to answer first.
func (w *Watcher) Await(ctx context.Context) Policy {
	select {
	case <-w.answered:
	case <-ctx.Done():
	case <-time.After(longestWait):
	}
	return w.Now()
}
