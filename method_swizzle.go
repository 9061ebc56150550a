package objc

// This file gives a method another function. It changes records and caches, and follows
// each function from record to record, so that Unload can take an image's back out.

import (
	"errors"
	"slices"
)

func (m *Method) checkReplacementLocked(imp IMP) error {
	if m.goneLocked() {
		return m.list.class.methodErrorf(m.sel.name, ErrNotFound, "the method was removed or unloaded")
	}
	if imp.typ == m.imp.typ && imp.fn != nil {
		return nil // the function that it has now was checked
	}
	if err := (MethodDef{m.sel, imp}).check(m.list.class); err != nil {
		return err
	}
	return m.checkSignatureLocked(imp)
}

// checkSignatureLocked reports why the sends that m answers would fail on imp.
func (m *Method) checkSignatureLocked(imp IMP) error {
	if old := m.imp.typ.sig; old != variadic && !imp.typ.sig.serves(old) {
		return m.list.class.methodErrorf(m.sel.name, ErrSignature, "the method is a %v, and cannot become a %v", old, imp.typ.sig)
	}
	return nil
}

// SetImplementation gives the method def's function, and returns the old one. It
// ignores def's name. The function must fit the method's class and signature.
func (m *Method) SetImplementation(def MethodDef) (old IMP, err error) {
	if !m.valid() {
		return IMP{}, errorf(ErrInvalid, "the method is nil")
	}
	err = m.list.class.change(func() error {
		if err := m.checkReplacementLocked(def.imp); err != nil {
			return err
		}
		old = m.replaceLocked(def.imp)
		return nil
	})
	return old, err
}

// Exchange swaps the functions of two methods in one step. Each function must
// fit the other's class and signature. An inherited method changes in the
// ancestor that owns it, and so for all of that ancestor's subclasses.
func (m *Method) Exchange(other *Method) error {
	if !m.valid() || !other.valid() {
		return errorf(ErrInvalid, "cannot exchange %v with %v", m, other)
	}
	if m.list.class.rt != other.list.class.rt {
		return errorf(ErrInvalid, "%v and %v belong to different runtimes", m, other)
	}
	return m.list.class.change(func() error {
		if err := errors.Join(other.list.class.checkUsable(), m.checkReplacementLocked(other.imp), other.checkReplacementLocked(m.imp)); err != nil {
			return err
		}
		a, b := m.historyLocked().held, other.historyLocked().held
		m.list.class.rt.journalSwapLocked(m.list.class.rt.authorLocked(), a, b, false)
		a.changePlaces(b)
		return nil
	})
}

// A recordHistory is what has happened to one method record.
type recordHistory struct {
	own       *function // the one that it was defined with
	held      *function // the one that it has now
	removed   bool
	mayReturn bool // an image removed it, and may be unloaded
}

func (h recordHistory) matters() bool { return !h.removed || h.mayReturn }

// A function follows one IMP from record to record, as swizzles move it about.
type function struct {
	imp      IMP
	in       *Method      // nil while another has replaced it
	supplier *loadedImage // the image that defined it, or whose code put it in place

	replaced   *function   // what it replaced, unless that is of no more interest
	replacedBy *function   // while in is nil
	copies     []*function // made by giving its IMP to other methods
	journaled  bool        // a swap in the journal may name it
}

// replacement returns the function that stands where f would.
func (f *function) replacement() *function {
	for f.in == nil {
		f = f.replacedBy
	}
	return f
}

func (m *Method) historyLocked() *recordHistory {
	if m.list.history == nil {
		m.list.history = make([]recordHistory, len(m.list.entries))
	}
	h := &m.list.history[m.index()]
	if h.own == nil {
		h.own = &function{imp: m.imp, in: m, supplier: m.list.image()}
		h.held = h.own
	}
	return h
}

// supplierLocked returns the image whose code m runs, as far as the runtime knows.
func (m *Method) supplierLocked() *loadedImage {
	if m.list.history != nil {
		return m.historyLocked().held.supplier
	}
	return m.list.image()
}

// lendLocked returns m's IMP for the program to keep. If the function's image could
// leave before m's class does, it notes the loan, since the program may give the IMP
// to another method, and Unload must then refuse.
func (m *Method) lendLocked() IMP {
	if supplier := m.supplierLocked(); supplier != nil && supplier != m.list.class.image() && !supplier.unloaded {
		rt := m.list.class.rt
		if rt.lent == nil {
			rt.lent = map[IMP]*function{}
		}
		if rt.lent[m.imp] == nil {
			rt.lent[m.imp], supplier.lent = m.historyLocked().held, append(supplier.lent, m.imp)
		}
	}
	return m.imp
}

// noteCopyLocked follows m's new function if it is one that was lent.
func (m *Method) noteCopyLocked() {
	if original := m.list.class.rt.lent[m.imp]; original != nil && original != m.historyLocked().held {
		original.copies = slices.DeleteFunc(original.copies, func(f *function) bool { return f.in == nil || f.in.goneLocked() || f == m.historyLocked().held })
		original.copies = append(original.copies, m.historyLocked().held)
	}
}

func (m *Method) goneLocked() bool { return m.list.detached || m.list.removed(m.index()) }

// replaceLocked gives m a function from outside the runtime, and returns the old one.
func (m *Method) replaceLocked(imp IMP) (old IMP) {
	if imp.takesNext() {
		imp = imp.bind(m.next())
	}
	rt, held := m.list.class.rt, m.historyLocked().held
	author, old := rt.authorLocked(), m.lendLocked()
	switch before := held.replaced; {
	case before != nil && before.imp == imp && (author == nil || author == held.supplier):
		// The old function is put back, and it is as if it had never left.
		rt.forgetFunctionLocked(held)
		held.changePlaces(before)
		before.replacedBy = nil
	case before != nil && author == nil && held.supplier == nil && !held.journaled:
		held.imp = imp
		held.enter(m)
	default:
		fresh := &function{imp: imp, supplier: author, replaced: held}
		held.replacedBy = fresh
		rt.journalSwapLocked(author, fresh, held, true)
		fresh.changePlaces(held)
	}
	m.noteCopyLocked()
	return old
}

// changePlaces gives each function the other's record, which may be none.
func (f *function) changePlaces(g *function) {
	fWas, gWas := f.in, g.in
	g.enter(fWas)
	f.enter(gWas)
}

// enter puts f in the record m, which may be nil, and drops m's old function from the
// caches. A send that misses waits for the lock, so several calls under one hold of it
// take effect together.
func (f *function) enter(m *Method) {
	if f.in = m; m == nil {
		return
	}
	c, old := m.list.class, m.imp
	m.imp, m.list.history[m.index()].held = f.imp, f
	if c.rt.observed() {
		c.rt.recordLocked(Event{Kind: EventIMPChanged, Class: c, Selector: m.sel.name, List: m.list, Method: m, Old: old})
	}
	c.forgetLocked(m.sel)
}
