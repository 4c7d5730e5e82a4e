// Package conversation is the host's record of what the person is shown, and its way to ask them.
// Every entry is stored before it is shown, so closing the panel or killing the host loses nothing.
package conversation

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"sync"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/store"
	"plingside/protocol"
)

// Conversations is one owner's. It is safe for concurrent use.
type Conversations struct {
	// Admit, if it is set, is asked before each task. Its release is called before the task's summary is shown.
	Admit func() (release func(), err error)
	// Ended, if it is set, is told each summary.
	Ended func(protocol.Summary)
	// Reword, if it is set, gives what the person is told of a task's failure.
	Reword func(error) error

	store *store.Store
	show  func(protocol.EntryEvent)

	locks locks
	// running maps a conversation to its *Task.
	running sync.Map
}

// New makes the conversations of a store, which report every stored entry to show.
func New(store *store.Store, show func(protocol.EntryEvent)) *Conversations {
	return &Conversations{store: store, show: show}
}

const mostIDBytes = 1000

var errBusy = problem.New("busy", "Wait for it to end, or stop it.", "A task is already running in this conversation.")

// claim locks a conversation against every other task, in this host or another, and reads it.
func (c *Conversations) claim(id string) (conversation protocol.Conversation, unlock func(), err error) {
	if id == "" {
		return conversation, nil, problem.New("bad_params", "Make up an id, such as a UUID.", "The conversation has no id.")
	}
	if len(id) > mostIDBytes {
		return conversation, nil, problem.New("bad_params", "Make up an id, such as a UUID.", "A conversation's id may have at most %d bytes.", mostIDBytes)
	}
	name := sha256.Sum256([]byte(id))
	if unlock, err = c.store.Lock(hex.EncodeToString(name[:16])); err != nil {
		return conversation, nil, err
	} else if unlock == nil {
		return conversation, nil, errBusy
	}
	if conversation, err = c.store.Conversation(id); err == nil {
		err = c.closeInterrupted(&conversation)
	}
	if err != nil {
		unlock()
	}
	return conversation, unlock, err
}

// Get gives all that was shown. A task that a dead host left open is closed off first.
func (c *Conversations) Get(id string) (protocol.Conversation, error) {
	defer c.locks.lock(id)()
	conversation, unlock, err := c.claim(id)
	if err == nil {
		unlock()
	}
	if !problem.Is(err, "busy") {
		return conversation, err
	}
	conversation, err = c.store.Conversation(id)
	conversation.Running = isOpen(conversation.Entries)
	if task, err := c.Running(id); err == nil {
		conversation.Tabs = task.Tabs()
	}
	return conversation, err
}

// Delete refuses while a task is running.
func (c *Conversations) Delete(id string) error {
	defer c.locks.lock(id)()
	_, unlock, err := c.claim(id)
	if err != nil {
		return err
	}
	defer unlock()
	return c.store.DeleteConversation(id)
}

// Running gives the task that this host is running in a conversation.
func (c *Conversations) Running(id string) (*Task, error) {
	if task, found := c.running.Load(id); found {
		return task.(*Task), nil
	}
	return nil, problem.New("not_running", "If it runs in another browser, use the panel there.", "That task is no longer running here.")
}

// Tasks lists the tasks that this host is running.
func (c *Conversations) Tasks() []protocol.RunningTask {
	tasks := []protocol.RunningTask{}
	for _, value := range c.running.Range {
		task := value.(*Task)
		tasks = append(tasks, protocol.RunningTask{ConversationRef: protocol.ConversationRef{Conversation: task.id}, Caller: task.caller, Waiting: task.waiting.Load()})
	}
	return tasks
}

// Run shows a request, does its work, and closes it with a summary. An error of the work is shown as an
// entry; the error returned is for a task that could not start, or whose end could not be stored.
// If ctx ends with a problem as its cause, the task fails with that problem.
func (c *Conversations) Run(ctx context.Context, where protocol.TabsParams, request protocol.Entry, work func(context.Context, *Task) error) (summary protocol.Summary, err error) {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	// Without its lock, the task could be running twice.
	held := c.store.Held()
	defer context.AfterFunc(held, func() { end(context.Cause(held)) })()
	leave := func() {}
	if c.Admit != nil {
		if leave, err = c.Admit(); err != nil {
			return summary, err
		}
	}
	leave = sync.OnceFunc(leave)
	defer leave()
	task, unlock, err := c.begin(where, request.Caller, func() { end(nil) })
	if err != nil {
		return protocol.Summary{}, err
	}
	release := func() {
		c.running.Delete(where.Conversation)
		unlock()
	}
	request.Kind = protocol.EntryRequest
	if err := task.Show(&request); err != nil {
		defer c.locks.lock(where.Conversation)()
		release()
		return protocol.Summary{}, err
	}
	err = task.do(ctx, work)
	leave()

	// Held until the release, so that a client that has seen the summary never finds the conversation busy.
	defer c.locks.lock(where.Conversation)()
	defer release()
	cause, wasEnded := errors.AsType[*protocol.Problem](context.Cause(ctx))
	if wasEnded && !problem.Is(err, protocol.CodeNotRecorded) {
		err = cause
	}
	if err != nil && c.Reword != nil {
		err = c.Reword(err)
	}
	if summary, err = task.finish(err, ctx.Err() != nil && !wasEnded); c.Ended != nil {
		c.Ended(summary)
	}
	return summary, err
}

func (c *Conversations) begin(where protocol.TabsParams, caller protocol.Caller, stop func()) (*Task, func(), error) {
	defer c.locks.lock(where.Conversation)()
	conversation, unlock, err := c.claim(where.Conversation)
	if err != nil {
		return nil, nil, err
	}
	task := newTask(c, conversation, where.Tabs, stop)
	task.caller = caller
	c.running.Store(conversation.ID, task)
	return task, unlock, nil
}
