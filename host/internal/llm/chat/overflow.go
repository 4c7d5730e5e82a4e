package chat

// Overflow is in the chain of a reply's error when the request was larger than the model's context.
type Overflow struct {
	// Window is the context's size in tokens, or 0 where the server did not say.
	Window int
}

func (*Overflow) Error() string { return "the request is larger than the model's context" }
