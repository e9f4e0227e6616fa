package codec

import "sync"

// pool keeps idle coders. A sync.Pool would drop them at each collection, and
// a coder's tables cost more to make than a page does to compress.
type pool[T any] struct {
	mutex sync.Mutex
	idle  []*T
}

// get returns an idle coder, or else a fresh one.
func (p *pool[T]) get(fresh func() *T) *T {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	last := len(p.idle) - 1
	if last < 0 {
		return fresh()
	}
	coder := p.idle[last]
	p.idle = p.idle[:last]
	return coder
}

func (p *pool[T]) put(coder *T) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, coder)
}

func zero[T any]() *T { return new(T) }

// must is for the libraries' errors about options and buffer sizes, which no input causes.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
