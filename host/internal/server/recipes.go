package server

import (
	"context"

	"plingside/host/internal/settings/policy"
	"plingside/host/internal/task/recipe"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func (s *session) addRecipeMethods(methods rpc.Methods) {
	rpc.Handle(methods, protocol.RecipeDraft, s.draftRecipe)
	rpc.Handle(methods, protocol.RecipeRun, func(ctx context.Context, params protocol.ReplayParams) (protocol.Replayed, error) {
		return s.replay(ctx, params, 0)
	})
	rpc.Handle(methods, protocol.RecipeSave, func(ctx context.Context, params protocol.SaveParams) (protocol.Recipe, error) {
		draft, err := s.draftRecipe(ctx, params.DraftParams)
		if err != nil {
			return protocol.Recipe{}, err
		}
		draft.Recipe.Open = params.Open
		return s.keepRecipe(recipe.Finish(draft, params.Name, params.Inputs))
	})
	rpc.Handle(methods, protocol.RecipeImport, func(_ context.Context, params protocol.ImportParams) (protocol.Recipe, error) {
		return s.keepRecipe(recipe.ParseAs(params.File, params.Rename))
	})
	rpc.Handle(methods, protocol.RecipeList, func(context.Context, protocol.None) ([]protocol.Recipe, error) {
		return s.user.store.Recipes()
	})
	rpc.Do(methods, protocol.RecipeDelete, func(_ context.Context, params protocol.RecipeRef) error {
		return s.user.store.DeleteRecipe(params.Name)
	})
	s.needing(policy.Recipes, methods, string(protocol.RecipeDraft), string(protocol.RecipeSave), string(protocol.RecipeImport))
}

func (s *session) keepRecipe(made protocol.Recipe, err error) (protocol.Recipe, error) {
	if err != nil {
		return made, err
	}
	return made, s.user.store.AddRecipe(made)
}

func (s *session) draftRecipe(_ context.Context, params protocol.DraftParams) (protocol.Draft, error) {
	held, err := s.user.store.Conversation(params.Conversation)
	if err != nil {
		return protocol.Draft{}, err
	}
	return recipe.Draft(held.Entries, params.Seq)
}
