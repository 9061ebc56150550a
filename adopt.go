package objc

// What classes have to do with protocols.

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
	return c.adopts(p)
}

func (c *Class) adopts(p *Protocol) bool {
	for _, l := range protocolLists.onceRealized(c) {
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
		if c.adopts(p) {
			return c.errorf(ErrExists, "adopts %s already", p.name)
		}
		protocolLists.add(c, ReasonAddProtocol, ProtocolList, p)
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
				m := c.listedMethod(sel.plain())
				if (m == nil || sig != nil && !m.imp.typ.sig.serves(sig)) && !seen[sel.name] {
					all, seen[sel.name] = append(all, s), true
				}
			}
		}
		return all
	}
	return missing(c, RequiredMethod), missing(c.class(), RequiredClassMethod)
}
