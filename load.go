package objc

// This file is Load, and the scheduler that calls +load in objc4's order: image by
// image, first its classes, each after its ancestors, and then its categories.
// load_map.go builds the classes before that. +load runs with the runtime's lock
// released, but under the load lock, which keeps other goroutines' loads out.

import (
	"errors"
	"runtime/debug"
	"slices"

	"github.com/objc/objc/internal/waitgraph"
)

// Load maps the images as one batch, and then calls their +load methods, image
// by image: an image's classes, each after its ancestors, and then its
// categories. Both steps take the images in the order given, unless they have
// [Image.Links]; then each has its own order, as in dyld. See [LoadGroups].
//
// If a definition has a fault, Load changes nothing and reports every fault that
// it found. A +load that panics counts as run; the images stay loaded, the
// other +load methods run, and Load returns an [ErrLoadFailed] with the stack.
//
// A Load inside a +load maps its images and returns. Their +load methods are
// run by the outermost Load, which other goroutines' loads and unloads wait for.
func (rt *Runtime) Load(images ...*Image) error { return rt.load(images, false) }

// LoadStrict is [Runtime.Load], but also refuses images that would bring a
// clash (see [Conflicts]), with an [ErrConflict] for each, or an override whose
// signature is not that of the inherited method, with an [ErrSignature].
func (rt *Runtime) LoadStrict(images ...*Image) error { return rt.load(images, true) }

func (rt *Runtime) load(images []*Image, strict bool) error {
	if !rt.valid() {
		return errNoRuntime()
	}
	mapped, loaded := loadOrders(images)
	callsLoad := slices.ContainsFunc(images, (*Image).hasLoad)
	me, unlockLoader := rt.lockForLoading(callsLoad)
	defer unlockLoader()
	b := rt.newBatchLocked(mapped)
	if len(b.faults) == 0 {
		b.refuseOtherSignatures(strict)
	}
	if strict {
		b.refuseClashes()
	}
	if err := b.err(); err != nil {
		rt.unlock()
		return err
	}
	b.commit()
	if !callsLoad {
		rt.unlock()
		return nil
	}
	for i, def := range loaded { // from here on, only the order of +load matters
		b.images[i] = b.byDef[def]
	}
	if rt.loader.draining {
		for _, image := range b.images {
			rt.scheduleLocked(image)
		}
		rt.unlock()
		return nil
	}
	rt.loader.draining, rt.loader.images = true, b.images
	var failures []error
	rt.unlockThen(func() { rt.drain(me, &failures) })
	return errors.Join(failures...)
}

// lockForLoading takes the re-entrant load lock, and then the runtime's. A step that
// calls no +load does without the first unless a +load is running, because finding out
// which goroutine this is takes longer than the step.
func (rt *Runtime) lockForLoading(callsLoad bool) (me waitgraph.Goroutine, unlockLoader func()) {
	if !callsLoad {
		if rt.mu.Lock(); !rt.loader.draining {
			return 0, func() {}
		}
		rt.unlock()
	}
	me = waitgraph.Current()
	took := waits.Acquire(&rt.loader.lock, me)
	rt.mu.Lock()
	return me, func() {
		if took {
			waits.Release(&rt.loader.lock)
		}
	}
}

// A loader holds the +load calls that have yet to run. It is guarded by rt.mu.
type loader struct {
	lock     waitgraph.Gate
	draining bool // a Load is running the queues, so any other is nested in it

	images              []*loadedImage // of the outermost Load, not yet scheduled
	classes, categories []loadCall     // the two queues
	run                 []loadCall     // a queue that has been taken whole
}

// A loadCall holds the IMP itself. There is no lookup, so every class's and
// every category's +load runs, and none hides another.
type loadCall struct {
	class    *Class
	category *Category
	image    *loadedImage
	imp      IMP
}

func (call loadCall) event(kind EventKind) Event {
	return Event{Kind: kind, Class: call.class, Category: call.category, Image: call.image.def}
}

// scheduleLocked queues an image's +load calls: objc4's prepare_load_methods.
func (rt *Runtime) scheduleLocked(image *loadedImage) {
	enqueue := func(queue *[]loadCall, call loadCall, load *Method) {
		call.imp = load.imp
		*queue = append(*queue, call)
		rt.recordLocked(call.event(EventLoadScheduled))
	}
	loadID := SelLoad.Sel().sel.id()
	for _, c := range image.classes {
		if !c.ro.nonLazy {
			continue
		}
		var unvisited []*Class
		for ; c != nil && !c.pair.loadVisited; c = c.super() {
			c.pair.loadVisited = true
			unvisited = append(unvisited, c)
		}
		for _, c := range slices.Backward(unvisited) {
			if load := findMethod(c.class().ro.methods, loadID); load != nil {
				enqueue(&rt.loader.classes, loadCall{class: c, image: c.ro.image}, load)
			}
		}
	}
	for _, cat := range image.categories {
		if meta := cat.halves[1]; meta != nil && findMethod(meta.methods, loadID) != nil {
			cat.class.realizeLocked(ReasonCategoryLoad) // sorts the list, so look again
			enqueue(&rt.loader.categories, loadCall{class: cat.class, category: cat, image: image}, findMethod(meta.methods, loadID))
		}
	}
}

// nextLoadLocked is objc4's call_load_methods, one call at a time. A queue is taken
// whole, so what a +load adds to it waits for a later run; and categories are
// taken only while no class is waiting.
func (rt *Runtime) nextLoadLocked() (loadCall, bool) {
	for l := &rt.loader; ; {
		switch {
		case len(l.run) > 0:
			call := l.run[0]
			if l.run = l.run[1:]; !call.image.unloaded {
				return call, true
			}
		case len(l.classes) > 0:
			l.run, l.classes = l.classes, nil
		case len(l.categories) > 0:
			l.run, l.categories = l.categories, nil
		case len(l.images) > 0:
			image := l.images[0]
			if l.images = l.images[1:]; !image.unloaded {
				rt.scheduleLocked(image)
			}
		default:
			l.draining, l.run, l.images = false, nil, nil
			return loadCall{}, false
		}
	}
}

// drain runs the queues until they are empty, even if a +load ends the goroutine.
func (rt *Runtime) drain(me waitgraph.Goroutine, failures *[]error) {
	more := true
	defer func() {
		if more {
			rt.drain(me, failures)
		}
	}()
	for more {
		more = rt.callNextLoad(me, failures)
	}
}

// callNextLoad calls one +load, and reports false if none was waiting.
func (rt *Runtime) callNextLoad(me waitgraph.Goroutine, failures *[]error) (more bool) {
	rt.mu.Lock()
	call, more := rt.nextLoadLocked()
	if !more {
		rt.unlock()
		return false
	}
	fail := func(cause any, format string, args ...any) {
		err := errorf(ErrLoadFailed, "%s "+format, append([]any{methodName(call.class.class(), call.category, "load")}, args...)...)
		err.Class, err.Selector = call.class.ro.name, "load"
		err.wrapped, _ = cause.(error)
		*failures = append(*failures, err)
	}
	leave := rt.actAsLocked(me, call.image)
	defer func() {
		if r := recover(); r != nil {
			fail(r, "panicked: %v\n%s", r, debug.Stack())
		}
		rt.mu.Lock()
		defer rt.unlock()
		leave()
	}()
	rt.recordLocked(call.event(EventLoadCalled))
	rt.unlockThen(func() {
		if _, err := call.imp.Call(call.class); err != nil {
			fail(err, "failed: %v", err)
		}
	})
	return true
}
