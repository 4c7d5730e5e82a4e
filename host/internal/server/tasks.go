package server

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate"
	"plingside/host/internal/task/agent"
	"plingside/host/internal/task/bulk"
	"plingside/host/internal/task/conversation"
	"plingside/host/internal/task/workspace"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func (s *session) addPageMethods(methods rpc.Methods) {
	rpc.Handle(methods, protocol.PageList, func(context.Context, protocol.None) ([]protocol.Page, error) {
		return s.pages.All(), nil
	})
	rpc.Handle(methods, protocol.PageDescribe, func(ctx context.Context, params protocol.DescribeParams) (protocol.Described, error) {
		return s.gate.Open(protocol.CallerAction, nil).Describe(ctx, params.Page, params.Input)
	})
	rpc.Do(methods, protocol.PageHighlight, func(ctx context.Context, params protocol.HighlightParams) error {
		return s.gate.Open(protocol.CallerAction, nil).Highlight(ctx, params.Page, params.Record)
	})
}

func (s *session) addTaskMethods(methods rpc.Methods) {
	rpc.Handle(methods, protocol.TaskRun, s.runTask)
	rpc.Handle(methods, protocol.ActionRun, func(ctx context.Context, params protocol.ActionParams) (json.RawMessage, error) {
		return s.runAction(ctx, protocol.CallerAction, params)
	})
	rpc.Handle(methods, protocol.TaskList, func(context.Context, protocol.None) ([]protocol.RunningTask, error) {
		return s.user.conversations.Tasks(), nil
	})
	rpc.Do(methods, protocol.TaskStop, func(_ context.Context, params protocol.ConversationRef) error {
		// A task that has just ended is as good as stopped.
		if task, err := s.user.conversations.Running(params.Conversation); err == nil {
			task.Stop()
		}
		return nil
	})
	rpc.Do(methods, protocol.TaskSetTabs, func(_ context.Context, params protocol.TabsParams) error {
		task, err := s.user.conversations.Running(params.Conversation)
		if err == nil {
			task.SetTabs(params.Tabs)
		}
		return err
	})
	rpc.Do(methods, protocol.QuestionAnswer, func(_ context.Context, params protocol.AnswerParams) error {
		task, err := s.user.conversations.Running(params.Conversation)
		if err != nil {
			return err
		}
		return task.Answer(params)
	})
}

func (s *session) workspace(caller protocol.Caller, task *conversation.Task) *workspace.Workspace {
	made := workspace.New(s.gate.Open(caller, task), s.pages, func() []protocol.Page { return s.pages.InTabs(task.Tabs()) })
	made.AddTab = func(tab int) { task.SetTabs(append(slices.Clip(task.Tabs()), tab)) }
	return made
}

func (s *session) needPage(tabs []int) error {
	if len(s.pages.InTabs(tabs)) == 0 {
		return problem.New(protocol.CodeNoPage, "Open a page that ships Pling declarations.", "This page declares no actions.")
	}
	return nil
}

func (s *session) runTask(ctx context.Context, params protocol.TaskParams) (protocol.Summary, error) {
	text := strings.TrimSpace(params.Text)
	if text == "" || utf8.RuneCountInString(text) > protocol.MostRequestRunes {
		return protocol.Summary{}, problem.New(problem.Usage, "Say what to do, in a shorter message if need be.",
			"A request must have 1 to %d characters.", protocol.MostRequestRunes)
	}
	if err := s.needPage(params.Tabs); err != nil {
		return protocol.Summary{}, err
	}
	defer s.host.warmer.holdOff()()
	model, err := s.user.models.Open(ctx)
	if err != nil {
		return protocol.Summary{}, err
	}
	model.Model = s.user.withinBudget(s.host.warmer.forTask(model.Model))
	request := protocol.Entry{Caller: protocol.CallerAgent, Text: text}
	return s.user.conversations.Run(ctx, params.TabsParams, request, func(ctx context.Context, task *conversation.Task) error {
		pages := s.workspace(request.Caller, task)
		assistant := agent.Agent{Pages: pages, Bulk: bulk.Runner{Pages: pages, Conversation: task}, Model: model, Person: task}
		return assistant.Run(ctx, text)
	})
}

func (s *session) runAction(ctx context.Context, caller protocol.Caller, params protocol.ActionParams) (json.RawMessage, error) {
	page, err := s.pages.Get(params.Page)
	if err != nil {
		return nil, err
	}
	var result gate.Result
	var failure error
	where := protocol.TabsParams{ConversationRef: params.ConversationRef, Tabs: []int{page.Tab}}
	request := protocol.Entry{Caller: caller, Text: params.Capability}
	_, err = s.user.conversations.Run(ctx, where, request, func(ctx context.Context, task *conversation.Task) error {
		call := gate.Call{Page: page.Key, Capability: params.Capability, Input: json.RawMessage(params.Input)}
		if strings.HasPrefix(page.Announcement.Instance, protocol.PackInstance) {
			// Its row may be on another page.
			result, failure = s.workspace(request.Caller, task).Invoke(ctx, call)
		} else {
			result, failure = s.gate.Open(request.Caller, task).Invoke(ctx, call)
		}
		return failure
	})
	// The response of a step that ran must not be lost to a failure to record it, which the conversation shows.
	if err == nil && !result.MayHaveRun {
		err = failure
	}
	return result.Response, err
}
