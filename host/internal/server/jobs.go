package server

import (
	"context"

	"plingside/host/internal/task/bulk"
	"plingside/host/internal/task/conversation"
	"plingside/host/internal/task/job"
	"plingside/host/internal/task/recipe"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func (s *session) addJobMethods(methods rpc.Methods) {
	rpc.Handle(methods, protocol.JobResume, s.resumeJob)
	rpc.Handle(methods, protocol.JobReport, s.reportJob)
	rpc.Handle(methods, protocol.TableExport, s.exportTable)
}

// replay runs a recipe once, or as a job over a file. first is the seq of the run that it resumes, if it does.
func (s *session) replay(ctx context.Context, params protocol.ReplayParams, first int) (protocol.Replayed, error) {
	run, err := recipe.Prepare(params)
	if err != nil {
		return protocol.Replayed{}, err
	}
	request := protocol.Entry{Caller: protocol.CallerRecipe, Text: params.Recipe.Name}
	return s.runJob(ctx, params.TabsParams, request, func(ctx context.Context, task *conversation.Task, start func(*job.Job) error) error {
		pages := s.workspace(request.Caller, task)
		if params.CSV == nil {
			return run.Once(ctx, pages)
		}
		unlock, err := run.Lock(s.user.store)
		if err != nil {
			return err
		}
		defer unlock()
		made := run.Job(pages, s.user.store)
		made.First = first
		return start(made)
	})
}

// runJob runs a task whose work may start a job, and gives that job's rows.
func (s *session) runJob(ctx context.Context, where protocol.TabsParams, request protocol.Entry,
	work func(ctx context.Context, task *conversation.Task, start func(*job.Job) error) error,
) (replayed protocol.Replayed, err error) {
	replayed.Rows = []protocol.RowResult{}
	replayed.Summary, err = s.user.conversations.Run(ctx, where, request, func(ctx context.Context, task *conversation.Task) error {
		return work(ctx, task, func(made *job.Job) error {
			ended, err := made.Run(ctx, task)
			report, _ := made.Report(ended.Rows, "csv")
			replayed.Job, replayed.Rows, replayed.Report = ended.Seq, append(replayed.Rows, ended.Rows...), string(report.Content)
			return err
		})
	})
	return replayed, err
}

func (s *session) resumeJob(ctx context.Context, params protocol.ResumeParams) (protocol.Replayed, error) {
	stored, err := job.Load(s.user.store, params.JobRef, true)
	if err != nil {
		return protocol.Replayed{}, err
	}
	where := protocol.TabsParams{ConversationRef: params.ConversationRef, Tabs: params.Tabs}
	if replay := stored.Spec.Replay; replay != nil {
		if replay.TabsParams = where; replay.DryRun {
			replay.DryRun = !params.ForReal
			return s.replay(ctx, *replay, 0)
		}
		replay.Again = false
		return s.replay(ctx, *replay, stored.First)
	}
	request := protocol.Entry{Caller: protocol.CallerAction, Text: stored.Spec.Bulk.Intent.Capability}
	return s.runJob(ctx, where, request, func(_ context.Context, task *conversation.Task, start func(*job.Job) error) error {
		// Read again now that the conversation is ours, or a run that has just ended would be repeated.
		stored, err := job.Load(s.user.store, params.JobRef, true)
		if err != nil {
			return err
		}
		return start(bulk.Restore(stored, s.workspace(request.Caller, task)))
	})
}

func (s *session) reportJob(_ context.Context, params protocol.ReportParams) (report protocol.Report, err error) {
	stored, err := job.Load(s.user.store, params.JobRef, false)
	if err != nil {
		return report, err
	}
	var made *job.Job
	if replay := stored.Spec.Replay; replay == nil {
		made = bulk.Restore(stored, nil)
	} else {
		replay.Again = replay.Again && replay.DryRun
		run, err := recipe.Prepare(*replay)
		if err != nil {
			return report, err
		}
		made = run.Job(nil, s.user.store)
	}
	if report.Rows, err = made.Results(stored.Latest); err == nil {
		report.File, err = made.Report(report.Rows, params.Format)
	}
	return report, err
}
