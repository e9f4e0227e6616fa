// Package coding holds what the built-in codecs share with the extra ones.
package coding

import "sync"

// Pool keeps idle coders. A sync.Pool would drop them at each collection, and
// a coder's tables cost more to make than a page does to compress.
type Pool[T any] struct {
	mutex sync.Mutex
	idle  []*T
}

// Get returns an idle coder, or else a zero one.
func (p *Pool[T]) Get() *T {
	return p.GetOr(func() *T { return new(T) })
}

// GetOr returns an idle coder, or else a fresh one.
func (p *Pool[T]) GetOr(fresh func() *T) *T {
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

// Put gives a coder back.
func (p *Pool[T]) Put(coder *T) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, coder)
}
