package machine

import (
	"slices"

	"github.com/objc/objc"
	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/types"
)

// A Class is what the machine adds to a class of the runtime: an address, and ivars.
type Class struct {
	*objc.Class
	Address Word
	Size    int // of an instance, not rounded up
	Ivars   []*check.Ivar

	destructor *Function // .cxx_destruct
}

// ClassFor returns the machine's side of a class, or nil for nil.
func (m *Machine) ClassFor(c *objc.Class) *Class {
	if class := m.classes[c]; class != nil || c == nil {
		return class
	}
	r := m.Allocate(Lasting, 16)
	class := &Class{Class: c, Address: r.base, Size: 8}
	r.Object, r.Value, r.writable = &c.Object, class, 0
	m.classes[c], m.objects[r.Object] = class, r
	super := m.ClassFor(c.Superclass())
	Encode(types.Class, r.data, m.ClassFor(c.Class()).Address)
	if super != nil {
		Encode(types.Class, r.data[8:], super.Address)
		class.Size = super.Size
	}
	if declared := m.Program.Class(c.Name()); c.IsMetaclass() {
		class.Size = 40
	} else if declared != nil && declared.Main != nil && c.Image() != nil {
		class.Size, class.Ivars = declared.Size, slices.Clip(declared.Ivars)
		if i := slices.IndexFunc(declared.Main.Methods, func(f *check.Func) bool { return f.Selector == ".cxx_destruct" }); i >= 0 {
			class.destructor = m.Function(declared.Main.Methods[i])
		}
	}
	return class
}

// ClassNamed returns a class, or nil.
func (m *Machine) ClassNamed(name string) *Class { return m.ClassFor(m.Runtime.Class(name)) }

// ClassAt returns the class at an address, or nil for Nil.
func (m *Machine) ClassAt(address Word) *Class {
	class, ok := ValueAt[*Class](m, address)
	if !ok && address != 0 {
		m.Fail("bad access: expected a class, but %s", m.Explain(address))
	}
	return class
}

// IsObject reports whether an address is that of a live object or a class.
func (m *Machine) IsObject(address Word) bool {
	r := m.slot(address)
	return r.base == address && r.Object != nil
}

// ObjectAt returns the region of a live object.
func (m *Machine) ObjectAt(address Word) *Region {
	r := m.slot(address)
	if r.base != address || r.Object == nil {
		m.Fail("bad access: expected an object, but %s", m.Explain(address))
	}
	return r
}

// ClassOf returns an object's isa.
func (m *Machine) ClassOf(address Word) *Class { return m.ClassFor(m.ObjectAt(address).Object.Class()) }

// RegionOf returns the region of an object that the runtime has handed back, or nil.
func (m *Machine) RegionOf(o *objc.Object) *Region {
	if r := m.objects[o]; r != nil || o == nil {
		return r
	}
	if c, ok := objc.As[objc.Class](o); ok {
		return m.slot(m.ClassFor(c).Address)
	}
	return nil
}

// NewObject allocates an instance, which is Counted or Lasting.
func (m *Machine) NewObject(kind Kind, class *Class, extra Word) *Region {
	m.Reserve(extra)
	o := objc.Alloc[objc.Object](class.Class)
	r := m.Allocate(kind, Word(max(16, types.RoundUp(class.Size+int(extra), 16))))
	r.Object, m.objects[o] = o, r
	Encode(types.Class, r.data, class.Address)
	// The runtime deallocates only an object that has been counted.
	if _ = objc.Retain(o); kind == Counted {
		_ = objc.Release(o)
	}
	return r
}

// SetClass changes an object's isa, and returns the old one.
func (m *Machine) SetClass(address Word, class *Class) *Class {
	r := m.ObjectAt(address)
	old, err := objc.SetClass(r.Object, class.Class)
	m.Must(err)
	m.Grow(r, class.Size) // on a Mac the new ivars overflow the object, which demos of this get away with
	Encode(types.Class, r.data, class.Address)
	return m.ClassFor(old)
}

// Must ends the program if the runtime has refused something.
func (m *Machine) Must(err error) {
	if err != nil {
		m.Abort("%v", err)
	}
}

// Retain adds a reference to an object or nil, and returns it.
func (m *Machine) Retain(address Word) Word {
	if r := m.slot(address); r.base != address || r.Object == nil {
		m.notCountable("retain", address)
	} else if r.Kind == Counted {
		_ = objc.Retain(r.Object) // it fails only for an object whose dealloc has left out super's
	}
	return address
}

// Release gives a reference back.
func (m *Machine) Release(address Word) {
	if r := m.slot(address); r.base != address || r.Object == nil {
		m.notCountable("release", address)
	} else if r.Kind == Counted {
		mark := len(m.dying)
		if objc.Release(r.Object) != nil {
			m.Fail("cannot release %#x: this instance of %s has been deallocated", address, r.Object.Class().Name())
		}
		if len(m.dying) > mark {
			m.bury(mark)
		}
	}
}

func (m *Machine) notCountable(verb string, address Word) {
	if address != 0 {
		m.Fail("bad access: cannot %s an object: %s", verb, m.Explain(address))
	}
}

// Releasing runs a call of the runtime that may deallocate objects.
func (m *Machine) Releasing(call func()) {
	mark := len(m.dying)
	call()
	m.bury(mark)
}

// A Disposer is a Value that holds references.
type Disposer interface{ Dispose(m *Machine) }

// Destruct is the work of a root class's dealloc. The memory stays until the
// runtime has released the associations, whose deallocs may still look at it.
func (m *Machine) Destruct(address Word) {
	r := m.ObjectAt(address)
	if r.Kind != Counted {
		return
	}
	for c := r.Object.Class(); c != nil; c = c.Superclass() {
		if destructor := m.ClassFor(c).destructor; destructor != nil {
			m.Call(destructor, address, m.Selector(".cxx_destruct").Address)
		}
	}
	if value, ok := r.Value.(Disposer); ok {
		r.Value = nil
		value.Dispose(m)
	}
	if objc.RetainCount(r.Object) == 0 {
		if !slices.Contains(m.dying[max(0, len(m.dying)-1):], r) {
			m.dying = append(m.dying, r)
		}
		return
	}
	m.Releasing(func() { // no release has led here
		objc.RemoveAssociations(r.Object)
		m.dying = append(m.dying, r)
	})
}

func (m *Machine) bury(mark int) {
	for _, r := range m.dying[mark:] {
		if !r.freed {
			r.Name = r.Object.Class().Name()
			delete(m.objects, r.Object)
			m.Free(r)
		}
	}
	m.dying = m.dying[:mark]
}

// LoadWeak returns what a weak variable that holds address reads as. Addresses
// are never used twice, so there is no table of weak references to clear.
func (m *Machine) LoadWeak(address Word) Word {
	if r := m.slot(address); r.base != address || r.Object == nil || objc.RetainCount(r.Object) == 0 {
		return 0
	}
	return address
}

// Autorelease puts a reference in the innermost pool.
func (m *Machine) Autorelease(address Word) Word {
	if r := m.slot(address); r.base != address || r.Object == nil {
		m.notCountable("autorelease", address)
	} else if r.Kind == Counted && objc.RetainCount(r.Object) > 0 {
		m.Reserve(8 * Word(len(m.pool)))
		m.pool = append(m.pool, address)
	}
	return address
}

// settle autoreleases a result that no caller has claimed.
func (m *Machine) settle() {
	if result := m.handOff; result != 0 {
		m.handOff = 0
		m.Autorelease(result)
	}
}

// PushPool starts an autorelease pool. It returns the entries of the pools
// around it, with nil where each starts. Their number is the new pool's mark.
func (m *Machine) PushPool() (outer []Word) {
	m.settle()
	m.Reserve(8 * Word(len(m.pool)))
	m.pool = append(m.pool, 0)
	return m.pool[:len(m.pool)-1]
}

// PopPool releases what has been autoreleased since mark, the newest first.
func (m *Machine) PopPool(mark int) {
	for m.settle(); len(m.pool) > mark; m.settle() {
		last := m.pool[len(m.pool)-1]
		m.pool = m.pool[:len(m.pool)-1]
		m.Release(last)
	}
}

// A cleanup is something to do when a scope or a full expression ends. One field is set.
type cleanup struct {
	variable *Word   // holds an object to release
	object   Word    // to release
	region   *Region // to let go of
	call     func()
}

func (m *Machine) unwind(mark int) {
	for n := len(m.cleanups); n > mark; n = len(m.cleanups) {
		c := m.cleanups[n-1]
		m.cleanups = m.cleanups[:n-1]
		switch {
		case c.variable != nil:
			m.Release(*c.variable)
		case c.region != nil:
			m.drop(c.region)
		case c.call != nil:
			c.call()
		default:
			m.Release(c.object)
		}
	}
}

// abandon is unwind for an exception: it frees the variables, and releases nothing.
func (m *Machine) abandon(mark int) {
	for _, c := range m.cleanups[mark:] {
		if c.region != nil {
			if c.region.owners == 1 {
				c.region.strong = nil
			}
			m.drop(c.region)
		}
	}
	m.cleanups = m.cleanups[:mark]
}

// drop lets go of a Local, which ends with its last owner.
func (m *Machine) drop(r *Region) {
	if r.owners--; r.owners > 0 {
		return
	}
	for _, offset := range slices.Backward(r.strong) {
		m.Release(Decode(types.Object, r.data[offset:]))
	}
	m.Free(r)
}

// NewStruct returns a Local with a copy of the struct at an address, or of
// zeros if that is 0. It is how a function returns one.
func (m *Machine) NewStruct(t *types.Type, address Word) *Region {
	return m.newLocal(Word(t.Size()), t.StrongOffsets(), address)
}

func (m *Machine) newLocal(size Word, strong []int, from Word) *Region {
	r := m.Allocate(Local, size)
	if r.strong = strong; from != 0 {
		copy(r.data, m.Bytes(from, size))
		for _, offset := range strong {
			m.Retain(Decode(types.Object, r.data[offset:]))
		}
	}
	return r
}
