package objc

// This file is what classes declare besides methods: protocols and properties. Both
// are descriptions only, and no send reads them.

import (
	"iter"
	"slices"
	"sync/atomic"
)

// A Protocol is a named set of methods and properties. It goes when its image is
// unloaded, unless another image defines the name too: then it takes that
// definition. Queries on a nil Protocol return zero values.
type Protocol struct {
	name   string
	rt     *Runtime
	serial uint64
	height int // of the longest chain that starts here; 0 until checked

	current atomic.Pointer[protocolBody]
	spares  []*protocolBody // later definitions of the name; guarded by rt.mu
}

// A protocolBody is one definition of a protocol. It never changes once it counts.
type protocolBody struct {
	def          ProtocolDef
	image        *loadedImage // nil if the host registered it
	incorporated []*Protocol
}

type spareProtocol struct {
	of   *Protocol
	body *protocolBody
}

func (p *Protocol) body() *protocolBody { return p.current.Load() }

// A MethodKind names one of the four method lists of a protocol.
type MethodKind uint8

const (
	RequiredMethod MethodKind = iota
	OptionalMethod
	RequiredClassMethod
	OptionalClassMethod
)

func (k MethodKind) String() string {
	return nameOf(k, "required", "optional", "required class", "optional class")
}

func (d ProtocolDef) clone() ProtocolDef {
	return ProtocolDef{
		d.Name, slices.Clone(d.Protocols),
		slices.Clone(d.Required), slices.Clone(d.Optional), slices.Clone(d.RequiredClass), slices.Clone(d.OptionalClass),
		slices.Clone(d.Properties), slices.Clone(d.ClassProperties),
	}
}

func (d *ProtocolDef) methods() [4][]Selector {
	return [...][]Selector{d.Required, d.Optional, d.RequiredClass, d.OptionalClass}
}

// RegisterProtocol adds a protocol at run time. Its name must be new, and what
// it incorporates must be registered already.
func (rt *Runtime) RegisterProtocol(def ProtocolDef) (*Protocol, error) {
	if !rt.valid() {
		return nil, errNoRuntime()
	}
	rt.mu.Lock()
	defer rt.unlock()
	if rt.protocols[def.Name] != nil {
		return nil, errorf(ErrExists, "protocol %s is registered already", def.Name)
	}
	b := rt.newBatchLocked([]*Image{{Protocols: []ProtocolDef{def}}})
	if err := b.err(); err != nil {
		return nil, err
	}
	p, author := b.protocols[def.Name], rt.authorLocked()
	if p.body().image = author; author != nil {
		author.protocols = append(author.protocols, p)
	}
	b.commitProtocols()
	return p, nil
}

// Protocol returns the protocol of that name, or nil.
func (rt *Runtime) Protocol(name string) *Protocol {
	if !rt.valid() {
		return nil
	}
	rt.mu.Lock()
	defer rt.unlock()
	return rt.protocols[name]
}

// Protocols yields every protocol, in the order of registration.
func (rt *Runtime) Protocols() iter.Seq[*Protocol] {
	return snapshot(rt, func(rt *Runtime) []*Protocol { return sortedProtocols(rt.protocols) })
}

func (p *Protocol) valid() bool { return p != nil && p.rt != nil }

// Name returns the protocol's name.
func (p *Protocol) Name() string {
	if p == nil {
		return ""
	}
	return p.name
}

// String returns the protocol's name.
func (p *Protocol) String() string { return p.Name() }

// Def returns a copy of the protocol's direct entries.
func (p *Protocol) Def() ProtocolDef {
	if !p.valid() {
		return ProtocolDef{}
	}
	return p.body().def.clone()
}

// all yields p and what it incorporates, depth first and each once.
func (p *Protocol) all() iter.Seq[*Protocol] {
	return func(yield func(*Protocol) bool) {
		if !p.valid() || !yield(p) || len(p.body().incorporated) == 0 {
			return
		}
		seen := map[*Protocol]bool{}
		var visit func(*Protocol) bool
		visit = func(p *Protocol) bool {
			for _, q := range p.body().incorporated {
				if !seen[q] {
					if seen[q] = true; !yield(q) || !visit(q) {
						return false
					}
				}
			}
			return true
		}
		visit(p)
	}
}

// ConformsTo reports whether p is other, by name, or incorporates it at any depth.
func (p *Protocol) ConformsTo(other *Protocol) bool {
	for q := range p.all() {
		if q.name == other.Name() {
			return true
		}
	}
	return false
}

// Method finds a selector in one of p's method lists, and then in that list of
// the protocols that p incorporates. It returns nil if there is none.
func (p *Protocol) Method(name string, kind MethodKind) Selector {
	if kind > OptionalClassMethod {
		return nil
	}
	for q := range p.all() {
		for _, s := range q.body().def.methods()[kind] {
			if s.Name() == name {
				return s
			}
		}
	}
	return nil
}

// Property finds an instance property in p or in what it incorporates.
func (p *Protocol) Property(name string) (PropertyDef, bool) {
	return p.property(name, func(d *ProtocolDef) []PropertyDef { return d.Properties })
}

// ClassProperty finds a class property in p or in what it incorporates.
func (p *Protocol) ClassProperty(name string) (PropertyDef, bool) {
	return p.property(name, func(d *ProtocolDef) []PropertyDef { return d.ClassProperties })
}

func (p *Protocol) property(name string, in func(*ProtocolDef) []PropertyDef) (PropertyDef, bool) {
	for q := range p.all() {
		if found := findProperty(in(&q.body().def), name); found != nil {
			return *found, true
		}
	}
	return PropertyDef{}, false
}

// Protocols returns the protocols that c itself adopts, the newest list first
// and with repeats. It realizes the class.
func (c *Class) Protocols() []*Protocol { return protocolLists.entries(c) }

// Adopts reports whether c or one of its categories adopts p, or a protocol
// that incorporates it. It does not realize the class, and unlike
// [SelConformsTo] it does not look at superclasses.
func (c *Class) Adopts(p *Protocol) bool {
	if !c.valid() {
		return false
	}
	c.rt.mu.Lock()
	defer c.rt.unlock()
	return c.adoptsLocked(p)
}

func (c *Class) adoptsLocked(p *Protocol) bool {
	for _, l := range protocolLists.onceRealizedLocked(c) {
		for _, adopted := range l.entries {
			if adopted.ConformsTo(p) {
				return true
			}
		}
	}
	return false
}

// AddProtocol makes c adopt p, unless it does already. It adds no methods.
func (c *Class) AddProtocol(p *Protocol) error {
	return c.change(func() error {
		if !p.valid() || c.rt.protocols[p.name] != p {
			return c.errorf(ErrInvalid, "the protocol is nil, was unloaded, or belongs to another runtime")
		}
		if c.adoptsLocked(p) {
			return c.errorf(ErrExists, "adopts %s already", p.name)
		}
		protocolLists.addLocked(c, ReasonAddProtocol, ProtocolList, p)
		return nil
	})
}

// MissingMethods returns the required methods of p, and of what it incorporates,
// for which c has no method of a fitting signature. It calls no resolver.
func (c *Class) MissingMethods(p *Protocol) (instance, class []Selector) {
	if !c.valid() {
		return nil, nil
	}
	c = c.nonMeta
	c.lockRealized()
	defer c.rt.unlock()
	missing := func(c *Class, kind MethodKind) (all []Selector) {
		seen := map[string]bool{}
		for q := range p.all() {
			for _, s := range q.body().def.methods()[kind] {
				sel, sig := s.parts()
				m := c.ownOrInheritedMethodLocked(sel.plain())
				if (m == nil || sig != nil && !m.imp.typ.sig.serves(sig)) && !seen[sel.name] {
					all, seen[sel.name] = append(all, s), true
				}
			}
		}
		return all
	}
	return missing(c, RequiredMethod), missing(c.class(), RequiredClassMethod)
}

func findProperty(properties []PropertyDef, name string) *PropertyDef {
	for i := range properties {
		if properties[i].Name == name {
			return &properties[i]
		}
	}
	return nil
}

func (c *Class) propertyLocked(name string) *PropertyDef {
	for ; c != nil; c = c.super() {
		for _, l := range propertyLists.of(c) {
			if p := findProperty(l.entries, name); p != nil {
				return p
			}
		}
	}
	return nil
}

// Property finds a property in c's lists and then in its ancestors'. It does not
// realize the class, so it misses categories that are still waiting. Ask the
// metaclass for a class property.
func (c *Class) Property(name string) (PropertyDef, bool) {
	if c.valid() {
		c.rt.mu.Lock()
		defer c.rt.unlock()
		if p := c.propertyLocked(name); p != nil {
			return *p, true
		}
	}
	return PropertyDef{}, false
}

// Properties returns c's own properties, the newest list first and with
// repeats. It realizes the class.
func (c *Class) Properties() []PropertyDef { return propertyLists.entries(c) }

// AddProperty adds a property, unless c or an ancestor has one of that name. If
// [Key.Property] made it, c also gets those of its accessors that it does not own.
func (c *Class) AddProperty(def PropertyDef) error { return c.putProperty(def, false) }

// ReplaceProperty is AddProperty, except that it rewrites the attributes of a
// property that it finds, even an ancestor's.
func (c *Class) ReplaceProperty(def PropertyDef) error { return c.putProperty(def, true) }

func (c *Class) putProperty(def PropertyDef, replace bool) error {
	return c.change(func() error {
		if def.Name == "" {
			return c.errorf(ErrInvalid, "a property has no name")
		}
		accessors, entries := splitAccessors(nil, []PropertyDef{def})
		if err := c.checkMethods(accessors); err != nil {
			return err
		}
		switch found := c.propertyLocked(def.Name); {
		case found == nil:
			propertyLists.addLocked(c, ReasonAddProperty, PropertyList, entries[0])
		case replace:
			old := found.Attributes
			found.Attributes = def.Attributes
			c.rt.onUnloadLocked(c.rt.authorLocked(), func() {
				if found.Attributes == def.Attributes {
					found.Attributes = old
				}
			})
		default:
			return c.errorf(ErrExists, "it or an ancestor already has the property %q", def.Name)
		}
		c.addMethodsLocked(accessors, func(int, *Method) {})
		return nil
	})
}
