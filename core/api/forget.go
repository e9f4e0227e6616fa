package api

// Forget drops all that the engine has cached of an input. A host calls it when the input's bytes have changed.
func (e *Engine) Forget(input string) { e.catalog.Forget(input) }
