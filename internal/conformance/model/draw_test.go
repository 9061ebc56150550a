package model_test

import (
	"fmt"
	"slices"

	"pgregory.net/rapid"

	"github.com/objc/objc"
)

// A drawer makes up steps that suit the state of the model.
type drawer struct {
	t      *rapid.T
	model  *model
	serial int
	images []*image
	hooks  []*hookSpec
}

type noChoice struct{}

// step draws an action, or a survey if the model has nothing that it could apply to.
// Skipping would not do: rapid ends a history early after a few skips.
func (d *drawer) step() (a *action) {
	defer func() {
		if p := recover(); p == (noChoice{}) {
			a = d.survey()
		} else if p != nil {
			panic(p)
		}
	}()
	return pick(d,
		d.send, d.send, d.send, d.survey, d.survey, d.alloc, d.alloc, d.load, d.reload, d.unload,
		d.add, d.remove, d.replace, d.exchange, d.reparent, d.setClass, d.hook, d.hook, d.unhook,
		d.associate, d.getOrSet, d.takeReference, d.adopt, d.retain, d.release, d.release,
	)()
}

func pick[T any](d *drawer, from ...T) T {
	if len(from) == 0 {
		panic(noChoice{})
	}
	return from[d.upTo(len(from)-1)]
}

// upTo is close to uniform: rapid's own ranges favour small values, which would leave new classes unused.
func (d *drawer) upTo(n int) int { return int(rapid.Uint32().Draw(d.t, "n") % uint32(n+1)) }

func (d *drawer) oneIn(n int) bool { return d.upTo(n-1) == n-1 }

func (d *drawer) name(prefix string) string {
	d.serial++
	return fmt.Sprint(prefix, d.serial)
}

func (d *drawer) class() string { return pick(d, d.model.classNames()...) }
func (d *drawer) half() half    { return half{d.class(), d.oneIn(3)} }

func (d *drawer) object(suits func(*object) bool) int {
	var ids []int
	for id, o := range d.model.objects {
		if suits(o) {
			ids = append(ids, id)
		}
	}
	return pick(d, ids...)
}

func anyObject(*object) bool { return true }
func usable(o *object) bool  { return !o.dead && !o.class.disposed }
func inHand(o *object) bool  { return usable(o) && o.count > o.held }

func act(do func(w world, self ref), text ...any) *action {
	return &action{words(text...), do}
}

// method draws a body. It may use the classes in scope, and nest other bodies while fuel lasts.
func (d *drawer) method(class, sel string, scope []string, fuel int) *method {
	if slices.Contains(plain, sel) && d.oneIn(3) {
		return generatedMethod(sel)
	}
	m := &method{name: d.name(class + "." + sel), sel: sel}
	if sel == dealloc || (sel != load && class != root && d.oneIn(3)) {
		m.above = class
	} else if slices.Contains(plain, sel) && d.oneIn(3) {
		m.next = true
	}
	if fuel > 0 && (d.oneIn(5) || (sel == load || sel == initialize) && d.oneIn(2)) {
		m.then = d.callback(scope, fuel-1)
	}
	return m
}

func (d *drawer) callback(scope []string, fuel int) *action {
	class, sel := pick(d, scope...), pick(d, plain...)
	var inner *action
	other := pick(d, scope...)
	switch d.upTo(12) {
	case 0:
		return act(func(w world, self ref) { sendAndNote(w, message{to: self, sel: sel}) }, "send self", sel)
	case 1:
		return loadAction(d.batch(scope, 1, fuel))
	case 2:
		inner = addAction(half{class, d.oneIn(2)}, d.method(class, sel, scope, fuel))
	case 3, 4:
		inner = replaceAction(half{class, d.oneIn(4)}, d.method(class, sel, scope, fuel))
	case 5, 6:
		inner = exchangeAction(half{class, d.oneIn(4)}, sel, half{other, d.oneIn(4)}, pick(d, plain...))
	case 7:
		inner = removeAction(half{class, d.oneIn(4)}, sel)
	case 8:
		inner = d.hookAction(&hookSpec{on: half{class, d.oneIn(4)}}, sel, scope, fuel)
	case 9:
		inner = act(func(w world, self ref) {
			if self.class == "" {
				note(w, outcome(w.setClass(self.object, class)))
			} else if class != root {
				note(w, outcome(w.reparent(class, other)))
			}
		}, "move self or", class, "to", other)
	case 10:
		if len(d.hooks) > 0 {
			return d.unhook()
		}
		fallthrough
	default:
		inner = sendAction(message{to: ref{class: class}, sel: sel})
	}
	return &action{inner.text, func(w world, self ref) {
		if w.defined(class) && w.defined(other) { // a body can outlive the classes that it names
			inner.do(w, self)
		}
	}}
}

func (d *drawer) fill(p *part, scope []string, fuel int) *part {
	for _, sel := range plain {
		if d.oneIn(2) {
			p.methods = append(p.methods, d.method(p.class, sel, scope, fuel))
		}
	}
	if p.class != root && d.oneIn(2) {
		p.methods = append(p.methods, d.method(p.class, dealloc, scope, fuel))
	}
	for _, sel := range []string{load, initialize, pick(d, plain...)} {
		if d.oneIn(2) {
			p.classMethods = append(p.classMethods, d.method(p.class, sel, scope, fuel))
		}
	}
	return p
}

// batch draws images whose classes stand in any order, so a subclass may come before its superclass.
func (d *drawer) batch(scope []string, size, fuel int) []*image {
	batch := make([]*image, size)
	for i := range batch {
		batch[i] = &image{name: d.name("image")}
	}
	scope = slices.Clone(scope)
	var classes []*part
	for range d.upTo(2 * size) {
		p := &part{class: d.name("C"), super: pick(d, scope...)}
		classes, scope = append(classes, p), append(scope, p.class)
	}
	for _, p := range classes {
		img := pick(d, batch...)
		img.classes = slices.Insert(img.classes, d.upTo(len(img.classes)), d.fill(p, scope, fuel))
	}
	for range d.upTo(3 * size) {
		img := pick(d, batch...)
		class := pick(d, pick(d, scope...), scope[len(scope)-1]) // the newest class is often still unrealized
		img.categories = append(img.categories, d.fill(&part{class: class}, scope, fuel))
	}
	d.images = append(d.images, batch...)
	return batch
}

func loadAction(batch []*image) *action {
	return act(func(w world, _ ref) { note(w, "load:", cause(w.load(batch))) }, "load", batch)
}

func addAction(to half, m *method) *action {
	return act(func(w world, _ ref) { note(w, "add:", cause(w.add(to, m))) }, "add", to, m)
}

func sendAndNote(w world, msg message) {
	result, err := w.send(msg)
	note(w, "send", msg.to, msg.sel, result, cause(err))
}

func sendAction(msg message) *action {
	return act(func(w world, _ ref) { sendAndNote(w, msg) }, "send", msg.to, msg.sel, "above:", msg.above, "by name:", msg.byName, "generated:", msg.generated)
}

func (d *drawer) load() *action { return loadAction(d.batch(d.model.classNames(), 1+d.upTo(1), 2)) }

// reload may be refused: the image can be loaded still, or have lost what it builds on.
func (d *drawer) reload() *action { return loadAction([]*image{pick(d, d.images...)}) }

func (d *drawer) unload() *action {
	batch := []*image{pick(d, d.images...)}
	if loaded := d.model.images; len(loaded) > 0 && !d.oneIn(3) {
		batch = nil
		for _, l := range loaded[max(0, len(loaded)-1-d.upTo(2)):] {
			batch = append(batch, l.image)
		}
	}
	var names []string
	for _, img := range batch {
		names = append(names, img.name)
	}
	return act(func(w world, _ ref) { note(w, cause(w.unload(batch))) }, "unload", names)
}

func (d *drawer) methodFor(h half) *method {
	sel := pick(d, plain...)
	if h.meta && d.oneIn(5) {
		sel = initialize
	}
	return d.method(h.class, sel, d.model.classNames(), 1)
}

func (d *drawer) add() *action {
	to := d.half()
	return addAction(to, d.methodFor(to))
}

func (d *drawer) replace() *action {
	in := d.half()
	return replaceAction(in, d.methodFor(in))
}

func (d *drawer) remove() *action { return removeAction(d.half(), pick(d, plain...)) }

func removeAction(from half, sel string) *action {
	return act(func(w world, _ ref) { note(w, cause(w.remove(from, sel))) }, "remove", from, sel)
}

func replaceAction(in half, m *method) *action {
	if m.generated {
		// The runtime would take a function that was there before for a swizzle that is being undone.
		m = &method{name: "like " + m.name, sel: m.sel}
	}
	return act(func(w world, _ ref) { note(w, outcome(w.replace(in, m))) }, "replace", in, m)
}

func outcome[T any](value T, err error) string { return fmt.Sprint(value, " ", cause(err)) }

func (d *drawer) exchange() *action {
	return exchangeAction(d.half(), pick(d, plain...), d.half(), pick(d, plain...))
}

func exchangeAction(a half, aSel string, b half, bSel string) *action {
	return act(func(w world, _ ref) { note(w, outcome(w.exchange(a, aSel, b, bSel))) }, "exchange", a, aSel, b, bSel)
}

func (d *drawer) reparent() *action {
	class := pick(d, slices.DeleteFunc(d.model.classNames(), func(name string) bool { return name == root })...)
	super := d.class()
	return act(func(w world, _ ref) { note(w, outcome(w.reparent(class, super))) }, "reparent", class, super)
}

func (d *drawer) hook() *action {
	h := &hookSpec{on: d.half()}
	if d.oneIn(3) {
		h = &hookSpec{object: d.object(usable)}
	}
	return d.hookAction(h, pick(d, plain...), d.model.classNames(), 1)
}

func (d *drawer) hookAction(h *hookSpec, sel string, scope []string, fuel int) *action {
	h.kind, h.method = pick(d, before, after, around, defined), d.method(root, sel, scope, fuel)
	h.name, h.next, h.generated = d.name("hook"), false, false
	d.hooks = append(d.hooks, h)
	return act(func(w world, _ ref) { note(w, cause(w.hook(h))) }, "hook", h.on, h.object, sel, h.kind, h.method)
}

func (d *drawer) unhook() *action {
	h := pick(d, d.hooks...)
	return act(func(w world, _ ref) { w.unhook(h) }, "unhook", h.name)
}

func (d *drawer) alloc() *action {
	class := d.class()
	return act(func(w world, _ ref) { w.alloc(class) }, "alloc", class, "as", len(d.model.objects))
}

func (d *drawer) setClass() *action {
	object, class := d.object(usable), d.class()
	return act(func(w world, _ ref) { note(w, outcome(w.setClass(object, class))) }, "set class", object, class)
}

func (d *drawer) send() *action {
	msg := message{sel: pick(d, plain...), arg: d.upTo(3), byName: d.oneIn(2)}
	var class *class
	if d.oneIn(3) {
		msg.to.class = d.class()
		class = d.model.classes[msg.to.class]
		if d.oneIn(6) {
			msg.sel = initialize // INIT-12
		}
	} else {
		msg.to.object = d.object(anyObject)
		class = d.model.objects[msg.to.object].class
	}
	if d.oneIn(4) && !class.disposed {
		msg.above = pick(d, class.name, class.name, d.class())
	} else {
		msg.generated = d.oneIn(3)
	}
	return sendAction(msg)
}

// survey reads every object and sends it every selector, so that the next change finds warm caches.
// It does the same to the classes, but only to those in use: the others stay lazy.
func (d *drawer) survey() *action {
	var receivers []ref
	for _, name := range d.model.classNames() {
		if d.model.classes[name].initialized {
			receivers = append(receivers, ref{class: name})
		}
	}
	for id := range d.model.objects {
		receivers = append(receivers, ref{object: id})
	}
	generated := d.oneIn(2)
	return act(func(w world, _ ref) {
		for _, to := range receivers {
			for _, sel := range plain {
				sendAndNote(w, message{to: to, sel: sel, generated: generated})
			}
			if to.class == "" {
				note(w, to, w.inspect(to.object))
			}
		}
	}, "survey, generated:", generated)
}

func (d *drawer) associate() *action {
	owner, key, value := d.object(usable), d.upTo(keyCount-1), none
	if !d.oneIn(6) {
		value = d.object(usable)
	}
	policy := pick(d, objc.RetainNonatomic, objc.RetainAtomic, objc.RetainNonatomic, objc.Assign, objc.Weak)
	return act(func(w world, _ ref) { note(w, w.associate(owner, key, value, policy)) }, "associate", owner, key, value, policy)
}

func (d *drawer) getOrSet() *action {
	owner, key, value := d.object(usable), d.upTo(keyCount-1), d.object(usable)
	return act(func(w world, _ ref) { note(w, fmt.Sprint(w.getOrSet(owner, key, value))) }, "get or set", owner, key, value)
}

func (d *drawer) takeReference() *action {
	owner, key := d.object(usable), d.upTo(keyCount-1)
	return act(func(w world, _ ref) { note(w, w.takeReference(owner, key)) }, "get retained", owner, key)
}

// adopt gives an owner the only references to two new objects, which then die with it.
func (d *drawer) adopt() *action {
	owner, first := d.object(inHand), len(d.model.objects)
	classes := [keyCount]string{d.class(), d.class()}
	return act(func(w world, _ ref) {
		for key, class := range classes {
			w.alloc(class)
			note(w, w.associate(owner, key, first+key, objc.RetainNonatomic), w.release(first+key))
		}
	}, "adopt", owner, classes, "from", first)
}

func (d *drawer) retain() *action {
	object := d.object(func(o *object) bool { return o.dead || usable(o) })
	return act(func(w world, _ ref) { note(w, cause(w.retain(object))) }, "retain", object)
}

// release gives up a reference that the history owns, or is one too many for a dead object.
func (d *drawer) release() *action {
	object := d.object(func(o *object) bool { return o.dead || inHand(o) })
	return act(func(w world, _ ref) { note(w, cause(w.release(object))) }, "release", object)
}
