package machine

import (
	"strings"

	"github.com/objc/objc"
	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/types"
)

// A frame is the words of a running function: its arguments, its variables, and
// then the arguments of the call that it is making. Those are the start of the
// callee's frame, so a call copies nothing.
type frame = []Word

// A Function is a function, method or block of this run.
type Function struct {
	*check.Func
	run   func(f frame) Word
	field Word // the offset of the word that is all that it reads, if it is such a getter

	def    objc.MethodDef
	sentAs string // its _cmd when the runtime is the sender, which passes none
}

// Function returns the one Function for f. It is compiled when it is first called.
func (m *Machine) Function(f *check.Func) *Function {
	fn := m.functions[f]
	if fn == nil {
		fn = &Function{Func: f, sentAs: f.Selector}
		fn.run = func(args frame) Word {
			fn.run = m.compile(fn)
			return fn.run(args)
		}
		m.functions[f] = fn
	}
	return fn
}

// NewFunction makes a function of Go code, which gets the caller's arguments as they are.
func (m *Machine) NewFunction(name string, t *types.Type, code Native) *Function {
	return &Function{Func: &check.Func{Name: name, Type: t, System: true}, run: code}
}

// FunctionAt returns the function that a pointer points at.
func (m *Machine) FunctionAt(address Word) *Function {
	fn, ok := ValueAt[*Function](m, address)
	if !ok {
		m.Fail("bad access: expected a function, but %s", m.Explain(address))
	}
	return fn
}

// Jump runs a function on the arguments that a Native was given, which it may have changed.
func (fn *Function) Jump(args []Word) Word { return fn.run(args) }

const chunkSize = 256

// spill runs code on a new frame of at least size words, which starts as a copy of args.
func (m *Machine) spill(code func(frame) Word, args []Word, size int) Word {
	if m.inUse == len(m.chunks) {
		m.chunks = append(m.chunks, nil)
	}
	if len(m.chunks[m.inUse]) < size {
		m.Reserve(8 * Word(size) * Word(m.inUse))
		m.chunks[m.inUse] = make(frame, max(2*size, chunkSize))
	}
	f := m.chunks[m.inUse]
	m.inUse++
	copy(f, args)
	result := code(f)
	m.inUse--
	return result
}

// nativeWeight allows for the frames of the library and the runtime between two functions.
const nativeWeight = 60

var nativeSites = func() (all [16]*Site) {
	for i := range all {
		all[i] = &Site{count: i}
	}
	return all
}()

// reenter runs code for the library or the runtime.
func (m *Machine) reenter(code func(frame) Word, args []Word) Word {
	caller := m.site
	m.calls = append(m.calls, caller)
	if len(args) < len(nativeSites) {
		m.site = nativeSites[len(args)]
	} else {
		m.site = &Site{count: len(args)}
	}
	m.weight += nativeWeight
	m.enter()
	m.yield()
	result := m.spill(code, args, len(args)+1)
	m.settle()
	m.weight -= nativeWeight
	m.site, m.calls = caller, m.calls[:len(m.calls)-1]
	return result
}

// Call calls a function.
func (m *Machine) Call(fn *Function, args ...Word) Word { return m.reenter(fn.run, args) }

// Send sends a message.
func (m *Machine) Send(self Word, selector string, args ...Word) Word {
	var words [8]Word
	return m.reenter(m.Dispatch, append(append(words[:0], self, m.Selector(selector).Address), args...))
}

// CallBlock calls a block.
func (m *Machine) CallBlock(block Word, args ...Word) Word {
	var words [8]Word
	return m.reenter(m.BlockFunction(block).run, append(append(words[:0], block), args...))
}

// Arguments returns as many of a Native's words as its caller has passed.
func (m *Machine) Arguments(args []Word) []Word { return args[:m.site.count] }

// A Selector is a SEL, which points at its name.
type Selector struct {
	objc.Sel
	Address Word
}

// Selector returns the selector with a name.
func (m *Machine) Selector(name string) *Selector {
	s := m.selectors[name]
	if s == nil {
		r := m.NewCString(Static, name)
		s = &Selector{objc.NewSel(name), r.base}
		r.Value, r.writable, m.selectors[name] = s, 0, s
	}
	return s
}

// SelectorAt returns the selector at an address.
func (m *Machine) SelectorAt(address Word) *Selector {
	s, ok := ValueAt[*Selector](m, address)
	if !ok {
		m.Fail("bad access: expected a selector, but %s", m.Explain(address))
	}
	return s
}

// receiver returns the object that a message is sent to.
func (m *Machine) receiver(self Word, sel *Selector) *objc.Object {
	r := m.slot(self)
	if r.base != self || r.Object == nil {
		m.badReceiver(self, sel)
	}
	return r.Object
}

func (m *Machine) badReceiver(self Word, sel *Selector) {
	if r := m.slot(self); r.base == self && r.Kind == Counted {
		m.Fail("*** -[%s %s]: message sent to deallocated instance %#x", r.Name, sel.Name(), self)
	}
	m.Fail("bad access: cannot send %s, since the receiver is no object: %s", sel.Name(), m.Explain(self))
}

// Dispatch is objc_msgSend, for the arguments that a Native was given.
func (m *Machine) Dispatch(args []Word) Word {
	if args[0] == 0 {
		return 0
	}
	sel := m.SelectorAt(args[1])
	return m.DispatchFrom(m.receiver(args[0], sel).Class(), args)
}

// DispatchFrom is Dispatch with a lookup that starts at a class.
func (m *Machine) DispatchFrom(class *objc.Class, args []Word) Word {
	imp := class.Implementation(m.SelectorAt(args[1]).Sel)
	if fn := m.byIMP[imp]; fn != nil {
		return fn.run(args)
	}
	return m.forward(imp, args)
}

// A message is a send that the runtime is forwarding. It travels as the only argument.
type message struct {
	args   frame
	site   *Site
	result Word
}

func (m *Machine) forward(imp objc.IMP, args frame) Word {
	sel := m.SelectorAt(args[1])
	self := m.receiver(args[0], sel)
	if imp == (objc.IMP{}) {
		_, err := sel.Perform(self) // which says why there is no IMP
		m.Abort("cannot send %s: %v", sel.Name(), err)
	}
	msg := &message{args: args, site: m.site}
	m.weight += nativeWeight
	_, err := imp.Call(self, msg)
	m.weight -= nativeWeight
	m.Must(err)
	return msg.result
}

// Forward is _objc_msgForward, for the arguments that a Native was given.
func (m *Machine) Forward(args []Word) Word {
	if m.blank == nil {
		var err error
		m.blank, err = m.Runtime.AllocateClassPair(nil, "__NSMessageForwarder", objc.Layout{})
		m.Must(err)
	}
	return m.forward(m.blank.Implementation(m.SelectorAt(args[1]).Sel), args)
}

// Define returns fn as a method for a selector.
func (m *Machine) Define(sel objc.Sel, fn *Function) objc.MethodDef {
	m.NoteSelector(fn, sel.Name())
	if imp := fn.def.IMP(); imp != (objc.IMP{}) {
		return sel.Impl(imp)
	}
	fn.def = sel.Impl(func(self *objc.Object, args ...any) (any, error) { return m.answer(fn, self, args), nil })
	m.byIMP[fn.def.IMP()] = fn
	return fn.def
}

// NoteSelector tells a function of a selector that it now answers.
func (m *Machine) NoteSelector(fn *Function, name string) {
	switch name {
	case "load", "initialize", "dealloc", "copy", "class", "resolveInstanceMethod:", "resolveClassMethod:",
		"forwardingTargetForSelector:", "forwardInvocation:", "doesNotRecognizeSelector:":
		fn.sentAs = name
	}
}

// FunctionFor returns the function that an IMP is, or nil for one that forwards.
func (m *Machine) FunctionFor(imp objc.IMP) *Function { return m.byIMP[imp] }

// answer runs a method that the runtime has called.
func (m *Machine) answer(fn *Function, self *objc.Object, args []any) any {
	r := m.RegionOf(self)
	if m.halt != nil || m.thrown != nil || r == nil {
		return nil // the runtime finishes its queues even while a panic goes by
	}
	words := []Word{r.base, m.Selector(fn.sentAs).Address}
	for _, arg := range args {
		switch arg := arg.(type) {
		case *message:
			m.site, arg.args[0] = arg.site, r.base
			arg.result = fn.run(arg.args)
			return nil
		case *objc.Invocation:
			m.forwardInvocation(fn, r, arg)
			return nil
		case objc.Sel:
			words = append(words, m.Selector(arg.Name()).Address)
		default:
			m.Lack("a message from Go with such arguments")
		}
	}
	if fn.sentAs == "load" && m.BeforeLoad != nil {
		m.BeforeLoad(fn.Func)
	}
	result := m.Call(fn, words...)
	switch t := fn.Type.Elem; {
	case strings.HasPrefix(fn.sentAs, "resolve"):
		return result != 0
	case t.IsObject() && result != 0:
		object := m.ObjectAt(result)
		if object.Kind == Lasting && fn.sentAs == "copy" {
			_ = objc.Retain(object.Object) // the runtime will release it, which the machine never does
		}
		return object.Object
	}
	return nil
}

// forwardInvocation adds Foundation's signature step to the runtime's forwarding.
func (m *Machine) forwardInvocation(handler *Function, self *Region, inv *objc.Invocation) {
	var msg *message
	var signature Word
	if len(inv.Args) == 1 {
		msg, _ = inv.Args[0].(*message)
	}
	if msg != nil {
		signature = m.Library.Signature(self.base, m.SelectorAt(msg.args[1]))
	}
	if signature == 0 {
		objc.SelForwardInvocation.Call(m.RootIMP("forwardInvocation:"), self.Object, inv)
		return
	}
	msg.args[0] = self.base
	msg.result = m.Library.ForwardInvocation(signature, msg.args[:msg.site.count], func(invocation Word) {
		m.Call(handler, msg.args[0], m.Selector("forwardInvocation:").Address, invocation)
	})
}
