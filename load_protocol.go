package objc

// This file brings protocols in with their images, and takes them out again. Of
// several definitions of a name, the first that is still loaded counts.

import (
	"cmp"
	"maps"
	"slices"
)

func (b *batch) protocol(name string) *Protocol {
	if p := b.rt.protocols[name]; p != nil {
		return p
	}
	return b.protocols[name]
}

// readProtocols makes a protocol of the first definition of each new name.
func (b *batch) readProtocols() {
	b.protocols = map[string]*Protocol{}
	var fresh []*Protocol
	for _, image := range b.images {
		for _, def := range image.def.Protocols {
			if def.Name == "" {
				b.fault(image, nil, errorf(ErrInvalid, "a protocol has no name"))
				continue
			}
			p, body := b.protocol(def.Name), &protocolBody{def: def.clone(), image: image}
			if p != nil {
				b.spares = append(b.spares, spareProtocol{p, body})
			} else {
				p = &Protocol{name: def.Name, rt: b.rt, serial: uint64(len(fresh))}
				p.current.Store(body)
				b.protocols[p.name], fresh = p, append(fresh, p)
			}
			image.protocols = append(image.protocols, p)
		}
	}
	for _, p := range fresh {
		b.findIncorporated(p.body())
	}
	for _, p := range fresh {
		if err := p.measure(1); err != nil {
			b.fault(p.body().image, nil, err)
		}
	}
}

func (b *batch) findIncorporated(p *protocolBody) {
	image := p.image
	for _, methods := range p.def.methods() {
		if slices.ContainsFunc(methods, isZeroSelector) {
			b.fault(image, nil, errorf(ErrInvalid, "protocol %s: a method has no selector", p.def.Name))
		}
	}
	if findProperty(p.def.Properties, "") != nil || findProperty(p.def.ClassProperties, "") != nil {
		b.fault(image, nil, errorf(ErrInvalid, "protocol %s: a property has no name", p.def.Name))
	}
	for _, name := range p.def.Protocols {
		if q := b.protocol(name); q != nil {
			p.incorporated = append(p.incorporated, q)
		} else {
			b.fault(image, nil, suggest(b, errorf(ErrNotFound, "protocol %s: unknown protocol %q", p.def.Name, name), name, b.rt.protocols, b.protocols))
		}
	}
}

// isZeroSelector runs under the lock, so it calls no method that a user's type could override.
func isZeroSelector(s Selector) bool {
	if isNil(s) {
		return true
	}
	sel, _ := s.parts()
	return sel == nil
}

// measure sets the height of p, and of what it incorporates.
func (p *Protocol) measure(depth int) *Error {
	const measuring = -1
	switch {
	case p.height == measuring:
		return errorf(ErrCycle, "protocol %s incorporates itself", p.name)
	case depth+max(p.height-1, 0) > MaxDepth:
		return errorf(ErrLimit, "protocol %s is in a chain of more than %d protocols", p.name, MaxDepth)
	case p.height > 0:
		return nil
	}
	p.height = measuring
	height := 1
	for _, q := range p.body().incorporated {
		if err := q.measure(depth + 1); err != nil {
			p.height = 1 // so that the fault is reported once
			return err
		}
		height = max(height, q.height+1)
	}
	p.height = height
	return nil
}

func (b *batch) commitProtocols() {
	for _, spare := range b.spares {
		spare.of.spares = append(spare.of.spares, spare.body)
	}
	for _, p := range sortedProtocols(b.protocols) {
		p.serial = b.rt.nextSerialLocked()
		b.rt.protocols[p.name] = p
		b.rt.recordLocked(Event{Kind: EventProtocolAdded, Name: p.name})
	}
}

func sortedProtocols(byName map[string]*Protocol) []*Protocol {
	return inOrder(maps.Values(byName), func(p *Protocol) uint64 { return p.serial })
}

// A succession is what an Unload does to protocols: each whose definition leaves
// takes the next one that was loaded, or with none, goes.
type succession struct {
	leaving   map[*loadedImage]bool
	affected  []*Protocol
	heirs     map[*Protocol]*protocolBody // nil for one that goes
	adoptions []*list[*Protocol]          // by AddProtocol, of those that go
}

func (s *succession) goes(p *Protocol) bool {
	heir, changes := s.heirs[p]
	return changes && heir == nil
}

func (s *succession) bodyOf(p *Protocol) *protocolBody { return cmp.Or(s.heirs[p], p.body()) }

func (d *departure) planProtocols() *succession {
	s := &succession{leaving: d.leaving, heirs: map[*Protocol]*protocolBody{}}
	for _, image := range d.images {
		s.affected = append(s.affected, image.protocols...)
	}
	for _, p := range s.affected {
		if _, planned := s.heirs[p]; planned || !d.leaving[p.body().image] {
			continue
		}
		s.heirs[p] = nil
		if i := slices.IndexFunc(p.spares, func(b *protocolBody) bool { return !d.leaving[b.image] }); i >= 0 {
			// Nobody has checked this definition yet.
			heir, check := &protocolBody{def: p.spares[i].def, image: p.spares[i].image}, &batch{rt: d.rt}
			check.findIncorporated(heir)
			for _, fault := range check.faults {
				d.refuse(errorf(ErrInUse, "protocol %s cannot take its next definition: %s", p.name, fault.(*Error).text))
			}
			s.heirs[p] = heir
		}
	}
	if len(s.heirs) > 0 {
		d.checkIncorporated(s)
		d.checkAdopted(s)
	}
	return s
}

func (d *departure) checkIncorporated(s *succession) {
	const visiting, visited = 1, 2
	state := map[*Protocol]int{}
	var visit func(*Protocol)
	visit = func(p *Protocol) {
		state[p] = visiting
		for _, q := range s.bodyOf(p).incorporated {
			switch {
			case s.goes(q):
				d.refuse(errorf(ErrInUse, "protocol %s still incorporates %s", p.name, q.name))
			case state[q] == visiting:
				d.refuse(errorf(ErrInUse, "protocol %s would incorporate itself under its next definition", q.name))
			case state[q] == 0:
				visit(q)
			}
		}
		state[p] = visited
	}
	for _, p := range sortedProtocols(d.rt.protocols) {
		if state[p] == 0 && !s.goes(p) {
			visit(p)
		}
	}
}

func (d *departure) checkAdopted(s *succession) {
	var refused []*Error
	for class := range d.rt.classes {
		for _, c := range [...]*Class{class, class.class()} {
			for _, l := range protocolLists.onceRealizedLocked(c) {
				switch i := slices.IndexFunc(l.entries, s.goes); {
				case i < 0 || d.leaving[l.image()] || d.leaving[c.image()]:
				case l.origin == OriginAdded:
					s.adoptions = append(s.adoptions, l)
				case !c.meta:
					refused = append(refused, errorf(ErrInUse, "%v, of image %s, still adopts protocol %s", l, l.Image().Name, l.entries[i].name))
				}
			}
		}
	}
	slices.SortFunc(refused, func(a, b *Error) int { return cmp.Compare(a.text, b.text) })
	for _, err := range refused {
		d.refuse(err)
	}
}

func (s *succession) commit(rt *Runtime) {
	for _, l := range s.adoptions {
		protocolLists.detachLocked(l)
	}
	for _, p := range s.affected {
		p.spares = slices.DeleteFunc(p.spares, func(b *protocolBody) bool { return s.leaving[b.image] })
	}
	for p, heir := range s.heirs {
		if heir == nil {
			delete(rt.protocols, p.name)
		} else {
			p.current.Store(heir)
			p.spares = slices.Delete(p.spares, 0, 1)
		}
	}
}
