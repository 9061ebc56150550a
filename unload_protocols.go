package objc

import (
	"cmp"
	"slices"
)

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
			check.linkProtocol(heir)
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
			for _, l := range protocolLists.onceRealized(c) {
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
		protocolLists.detach(l)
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
