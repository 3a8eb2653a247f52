package prep

// A quota bounds what one owner may store. The zero value bounds nothing.
type quota struct{}

func (quota) around(_ *Tx, write func() error) error { return write() }
