package source

import (
	"errors"
	"io"
	"slices"

	"github.com/objc/objc"
	"github.com/objc/objc/source/internal/check"
	"github.com/objc/objc/source/internal/library"
	"github.com/objc/objc/source/internal/machine"
)

// A Process is one run of a program. Apart from Stop, it is for one goroutine,
// and so is its runtime. Set its fields before Load or Run.
type Process struct {
	Args   []string  // for main, after the executable's name
	Stdin  io.Reader // nil reads as empty
	Stderr io.Writer // nil sends the program's stderr to its stdout

	// OnSignature is told of the step that Foundation adds to forwarding, when
	// methodSignatureForSelector: has answered. If types is empty the answer was
	// nil, and forwardInvocation: does not run. The runtime has reported it before
	// this step all the same.
	OnSignature func(class *objc.Class, selector, types string)

	program     *Program
	machine     *machine.Machine
	library     *library.Library
	system      *objc.Image
	images      []*objc.Image
	loaded      bool
	constructed int // how many of the images have had their constructors called
}

// Start loads Foundation into rt, which should be new, and links the program.
// It runs none of it. Each NSLog or printf will be one Write to stdout.
func (p *Program) Start(rt *objc.Runtime, stdout io.Writer) (*Process, error) {
	if rt.Class("NSObject") == nil || rt.Class("NSString") != nil || stdout == nil {
		return nil, errors.New("source: Start needs a writer, and a runtime that has run no other program")
	}
	m := machine.New(rt, p.checked)
	process := &Process{program: p, machine: m, library: library.New(m, &p.files)}
	process.library.Stdout = stdout
	var err error
	if process.system, err = m.LoadLibrary("Foundation"); err != nil {
		return nil, err
	}
	if process.images, err = p.linkImages(m); err != nil {
		return nil, err
	}
	return process, nil
}

// libraries returns the names of the libraries in link order, and then "" for the executable.
func (p *Program) libraries() (names []string) {
	for _, u := range p.units {
		if u.library != "" && !slices.Contains(names, u.library) {
			names = append(names, u.library)
		}
	}
	return append(names, "")
}

func (p *Program) linkImages(m *machine.Machine) (images []*objc.Image, err error) {
	objects := map[string][]*objc.Image{"": {{Name: "protocols", Protocols: m.Protocols(false)}}}
	for _, u := range p.units {
		objects[u.library] = append(objects[u.library], m.Image(u.name, u.Unit))
	}
	for _, name := range p.libraries() {
		image := &objc.Image{Name: name}
		if name == "" {
			image.Name = p.options.Name
		}
		if p.options.Merge {
			if image, err = (objc.Linker{}).Link(image.Name, objects[name]...); err != nil {
				return nil, err
			}
		} else {
			// Even with NoMerge the linker folds categories together, and so loses their names.
			for _, o := range objects[name] {
				image.Classes, image.Categories = append(image.Classes, o.Classes...), append(image.Categories, o.Categories...)
				image.Protocols = append(image.Protocols, o.Protocols...)
			}
		}
		if name == "" {
			for _, linked := range images {
				image.Links = append(image.Links, objc.Library{Image: linked})
			}
		}
		images = append(images, image)
	}
	return images, nil
}

// Images returns the program's libraries, and last its executable.
func (p *Process) Images() []*objc.Image { return slices.Clone(p.images) }

// System returns the image of Foundation.
func (p *Process) System() *objc.Image { return p.system }

// Load maps the images and calls their +load methods, unless it has already.
// The error is an [*Error].
func (p *Process) Load() error {
	_, err := p.outcome(p.machine.Guard(p.load))
	return err
}

func (p *Process) load() {
	if p.loaded {
		return
	}
	p.loaded = true
	p.library.Stdin, p.library.Stderr, p.library.OnSignature = p.Stdin, p.Stderr, p.OnSignature
	p.library.Supervise(func() {
		pool := len(p.machine.PushPool())
		p.machine.BeforeLoad = func(load *check.Func) { p.construct(p.program.imageOf(load)) }
		err := p.machine.Runtime.Load(p.images...)
		p.machine.Rethrow()
		p.machine.Must(err)
		p.machine.PopPool(pool)
	})
}

// Run loads the program and calls main. It returns the exit status. If the
// program crashes, that is what a shell would report, and the error is an
// [*Error]; so it is, with status 2, if the program comes to what the subset lacks.
func (p *Process) Run() (status int, err error) {
	return p.outcome(p.machine.Guard(func() {
		p.load()
		p.library.Supervise(p.main)
	}))
}

// imageOf returns the place among the images of the one that has a method.
func (p *Program) imageOf(method *check.Func) int {
	if libraries := p.libraries(); len(libraries) > 1 {
		for _, u := range p.units {
			if slices.ContainsFunc(u.Impls, func(impl *check.Impl) bool { return slices.Contains(impl.Methods, method) }) {
				return slices.Index(libraries, u.library)
			}
		}
	}
	return 0
}

func (p *Program) constructors(image int) (all []*check.Func) {
	name := p.libraries()[image]
	for _, u := range p.units {
		if u.library == name {
			all = append(all, u.Constructors...)
		}
	}
	return all
}

// Constructors returns the names of the functions of one of the images that have
// __attribute__((constructor)), in the order of their calls.
func (p *Process) Constructors(image *objc.Image) (names []string) {
	if i := slices.Index(p.images, image); i >= 0 {
		for _, f := range p.program.constructors(i) {
			names = append(names, f.Name)
		}
	}
	return names
}

// construct calls the constructors of the first images, which dyld does before it loads the next.
func (p *Process) construct(images int) {
	for p.constructed < images {
		p.constructed++
		for _, f := range p.program.constructors(p.constructed - 1) {
			p.machine.Call(p.machine.Function(f))
		}
	}
}

func (p *Process) main() {
	p.construct(len(p.images))
	var destructors []*check.Func
	for _, u := range p.program.units {
		destructors = append(destructors, u.Destructors...)
	}
	if p.program.checked.Function("main") == nil {
		p.machine.Halt(&machine.Halt{Status: 2, Message: "undefined symbol: no file defines the function 'main'"})
	}
	p.library.Main(append([]string{p.program.options.Name}, p.Args...), destructors)
}

func (p *Process) outcome(halt *machine.Halt) (int, error) {
	switch {
	case halt == nil:
		return 0, nil
	case halt.Message == "":
		return halt.Status, nil
	case len(halt.Backtrace) == 0:
		return halt.Status, &Error{Message: halt.Message}
	}
	e := p.program.errorAt(halt.Backtrace[0].Pos, halt.Message)
	for _, site := range halt.Backtrace {
		e.Backtrace = append(e.Backtrace, Frame{site.In.Name, p.program.position(site.Pos)})
	}
	return halt.Status, e
}

// Stop makes Run return an error soon. Any goroutine may call it.
func (p *Process) Stop() { p.machine.Stop() }

// Position returns the place in the program's own source that is running, for
// an observer of the runtime or a writer. It is zero outside the program's code.
func (p *Process) Position() Position {
	for _, site := range p.machine.Backtrace(1) {
		return p.program.position(site.Pos)
	}
	return Position{}
}

// InLibrary tells an observer whether Foundation, and not the program's own
// source, is sending: as when alloc sends allocWithZone:.
func (p *Process) InLibrary() bool {
	return !p.machine.Site().InProgram() && p.Position() != Position{}
}

// Describe spells a string or a number as a literal, such as @"red", and sends
// no message. It returns "" for any other object.
func (p *Process) Describe(o *objc.Object) string {
	if r := p.machine.RegionOf(o); r != nil {
		return p.library.Describe(r)
	}
	return ""
}
