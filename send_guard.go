package objc

// This file is what the methods that cmd/objcgen writes are made of. Such a method
// asks whether a send would run the very function that it knows, and if so calls
// that function by name, which lets the compiler inline it:
//
//	if route := guard.Route(d, 3); route.Direct() {
//		return d.speak()
//	} else {
//		return objc.Follow0(route)
//	}
//
// The answer comes from a table on the receiver's class. The table mirrors the class's
// cache: an entry is made when the cache is filled, and is dropped when the cache
// drops its own. So a guard sees every change that a send sees.

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/objc/objc/internal/abi"
	"github.com/objc/objc/internal/shape"
)

// A Guard tells whether a send of one typed selector would run one function. It is for
// the code that objcgen writes; see docs/objcgen.md. Make it with [NewGuard]. For
// speed, Route does not check for a nil or zero Guard, and using one panics.
type Guard[S guardable] struct {
	_ [0]*S // stops a conversion from one signature to another

	// tag has the selector's number in its low half, and the guard's in its high half.
	tag    uint64
	resend unsafe.Pointer // a method of S's signature that makes the ordinary send
	shared *guardedSelector
}

// guardable is Sel0 to Sel3.
type guardable interface {
	Selector
	Impl(fn any) MethodDef
	resender(receiver func(self unsafe.Pointer) ID) any
}

// A guardedSelector is what all the guards of one typed selector share.
type guardedSelector struct {
	sel    *typedSelector
	number uint32
	resend unsafe.Pointer

	mu      sync.Mutex // taken last, and with no user code under it
	watches []watch
}

// A watch is one guard's function, and the slot where its callers look.
type watch struct {
	tag  uint64
	imp  IMP
	slot uint
}

var (
	guardedSelectors sync.Map // *typedSelector to *guardedSelector
	guardCount       atomic.Uint32
)

// NewGuard returns a guard for sel, a [Sel0] to [Sel3], which lasts for the life of
// the process. It panics with an [*Error] on a zero selector.
func NewGuard[S guardable](sel S) Guard[S] {
	s, sig := sel.parts()
	if s == nil {
		panic(errZeroSelector())
	}
	t, tag := s.withSignature(sig), uint64(guardCount.Add(1))<<32
	known, _ := guardedSelectors.LoadOrStore(t, &guardedSelector{
		sel:    t,
		number: guardCount.Add(1),
		resend: abi.WordsOf(sel.resender(func(self unsafe.Pointer) ID { return (*Object)(self) })).Data,
	})
	shared := known.(*guardedSelector)
	s.guarded.Store(true)
	resend := sel.resender(func(self unsafe.Pointer) ID { return shared.receiver(self, tag) })
	return Guard[S]{tag: tag | uint64(shared.number), resend: abi.WordsOf(resend).Data, shared: shared}
}

// receiver returns self as an ID. If self is no object, it gets its Go type back, so
// that the error can name it.
func (s *guardedSelector) receiver(self unsafe.Pointer, guard uint64) ID {
	if self != nil && !hasHeader(self) {
		for _, w := range s.watched() {
			if w.tag>>32 == guard>>32 {
				return abi.Words{Type: abi.WordsOf(w.imp.typ.receiver.Pointer).Type, Data: self}.Value().(ID)
			}
		}
	}
	return (*Object)(self)
}

func (s *guardedSelector) watched() []watch {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.watches
}

// Impl is the selector's Impl, and makes fn the function that the guard looks for.
// slot is the number that will be given to Route. Any number is safe, but if two
// selectors share a slot in one class, the one that is sent later is slower.
func (g *Guard[S]) Impl(slot uint, fn any) MethodDef {
	if g == nil || g.shared == nil {
		return MethodDef{}
	}
	def := typed{sel: g.shared.sel}.Impl(fn)
	if def.imp.fn != nil {
		g.shared.mu.Lock()
		defer g.shared.mu.Unlock()
		g.shared.watches = append(g.shared.watches, watch{g.tag, def.imp, slot})
	}
	return def
}

// A Route is a guard's answer for one message. Use it at once: it does not follow
// later changes.
type Route[S guardable] struct {
	guard *Guard[S]
	entry *guardEntry
	tag   uint64 // the entry's, read once
	self  unsafe.Pointer
}

// Route looks up the guard's selector for receiver.
func (g *Guard[S]) Route(receiver ID, slot uint) Route[S] {
	// Every instruction here is paid at each call. The empty table comes first and
	// the tests are nested, since only this shape compiles to straight-line code.
	// isLive and Object.class are spelled out, since each inlined call leaves a no-op.
	table := noGuards
	self := addressOf(receiver)
	if self != nil {
		if atomic.LoadUintptr((*uintptr)(self)) == uintptr(unsafe.Add(self, live)) {
			table = atomic.LoadPointer(&(*Class)(atomic.LoadPointer(&(*Object)(self).isa)).guards.table)
		}
	}
	entry := (*guardEntry)(unsafe.Add(table, slot%guardSlots*guardEntrySize))
	return Route[S]{g, entry, atomic.LoadUint64((*uint64)(unsafe.Pointer(entry))), self}
}

// Direct reports whether the message would run the guard's function, so that the
// caller may call that itself. Otherwise it must finish with [Follow0] to [Follow3].
func (r Route[S]) Direct() bool { return r.tag == r.guard.tag }

// target returns a function of S's signature that finishes the message. It is sound
// since an entry keeps its selector, and so its signature, for as long as it lives.
func (r Route[S]) target() unsafe.Pointer {
	fn := r.guard.resend
	if uint32(r.tag) == uint32(r.guard.tag) {
		fn = atomic.LoadPointer((*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(r.entry), 8)))
	}
	return fn
}

// Follow0 is [Follow1] for a Sel0.
func Follow0[R any](r Route[Sel0[R]]) R {
	return call0(abi.FuncAs[func(unsafe.Pointer) R](r.target()), r.self)
}

// Follow1 sends the message of a route that is not direct. It returns or panics as
// [Sel1.Send] does.
func Follow1[A, R any](r Route[Sel1[A, R]], a A) R {
	return call1(abi.FuncAs[func(unsafe.Pointer, A) R](r.target()), r.self, a)
}

// Follow2 is [Follow1] for a Sel2.
func Follow2[A, B, R any](r Route[Sel2[A, B, R]], a A, b B) R {
	return call2(abi.FuncAs[func(unsafe.Pointer, A, B) R](r.target()), r.self, a, b)
}

// Follow3 is [Follow1] for a Sel3.
func Follow3[A, B, C, R any](r Route[Sel3[A, B, C, R]], a A, b B, c C) R {
	return call3(abi.FuncAs[func(unsafe.Pointer, A, B, C) R](r.target()), r.self, a, b, c)
}

// The Follow functions call through these to stay small enough to inline: the inliner
// charges little for a call to a parameter.

func call0[S, R any](f func(S) R, self S) R                                  { return f(self) }
func call1[S, A, R any](f func(S, A) R, self S, a A) R                       { return f(self, a) }
func call2[S, A, B, R any](f func(S, A, B) R, self S, a A, b B) R            { return f(self, a, b) }
func call3[S, A, B, C, R any](f func(S, A, B, C) R, self S, a A, b B, c C) R { return f(self, a, b, c) }

func (s Sel0[R]) resender(id func(unsafe.Pointer) ID) any {
	return func(self unsafe.Pointer) R { return s.Send(id(self)) }
}

func (s Sel1[A, R]) resender(id func(unsafe.Pointer) ID) any {
	return func(self unsafe.Pointer, a A) R { return s.Send(id(self), a) }
}

func (s Sel2[A, B, R]) resender(id func(unsafe.Pointer) ID) any {
	return func(self unsafe.Pointer, a A, b B) R { return s.Send(id(self), a, b) }
}

func (s Sel3[A, B, C, R]) resender(id func(unsafe.Pointer) ID) any {
	return func(self unsafe.Pointer, a A, b B, c C) R { return s.Send(id(self), a, b, c) }
}

// classGuards is a class's table. It is read with no lock, and changed under rt.mu.
type classGuards struct{ table unsafe.Pointer }

// A guardTable has a fixed size, so that a reader needs no bound and no mask. A
// class gets one with its first guarded selector.
type guardTable [guardSlots]guardEntry

const (
	guardSlots     = 128
	guardEntrySize = uint(unsafe.Sizeof(guardEntry{}))
)

// A guardEntry belongs to the first selector that fills it. A writer stores fn
// and then tag, so whatever fn a reader finds after the tag is that selector's.
type guardEntry struct {
	_   [0]atomic.Uint64 // aligns tag on 32-bit platforms
	tag uint64           // the tag of the guard whose function is fn, or else only the selector's number
	fn  unsafe.Pointer
}

// noGuards is the table of every class that has none. It is never written.
var noGuards = newGuardTable()

func newGuardTable() unsafe.Pointer {
	table := new(guardTable)
	for i := range table {
		table[i].tag = 1 << 32 // no selector's, and not that of a zero Guard either
	}
	return unsafe.Pointer(table)
}

func (c *classGuards) clear() {
	if c.table != noGuards {
		atomic.StorePointer(&c.table, noGuards)
	}
}

// guardsOf returns nil, and quickly, for a selector that has no guard.
func guardsOf(t *typedSelector) *guardedSelector {
	if !t.guarded.Load() {
		return nil
	}
	known, _ := guardedSelectors.Load(t)
	shared, _ := known.(*guardedSelector)
	return shared
}

// fill notes that a class, whose struct is layout, has cached fn for t.
func (c *classGuards) fill(t *typedSelector, fn unsafe.Pointer, layout *shape.Shape) {
	shared := guardsOf(t)
	if shared == nil {
		return
	}
	for _, w := range shared.watched() {
		if !layout.Extends(w.imp.typ.receiver) {
			continue // its callers never have an instance of this class
		}
		if c.table == noGuards {
			atomic.StorePointer(&c.table, newGuardTable())
		}
		switch e := &(*guardTable)(c.table)[w.slot%guardSlots]; {
		case e.fn != nil && uint32(e.tag) != shared.number: // another selector has the slot
		case w.imp.fn == fn:
			e.set(w.tag, fn)
		case e.fn != fn:
			e.set(uint64(shared.number), fn)
		}
	}
}

// forget notes that a class's cache has dropped t.
func (c *classGuards) forget(t *typedSelector) {
	if c.table == noGuards {
		return
	}
	if shared := guardsOf(t); shared != nil {
		for _, w := range shared.watched() {
			if e := &(*guardTable)(c.table)[w.slot%guardSlots]; uint32(e.tag) == shared.number {
				e.set(uint64(shared.number), shared.resend)
			}
		}
	}
}

func (e *guardEntry) set(tag uint64, fn unsafe.Pointer) {
	atomic.StorePointer(&e.fn, fn)
	atomic.StoreUint64(&e.tag, tag)
}
