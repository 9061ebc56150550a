package objc

// lockRealized takes the runtime's lock and realizes c.
func (c *Class) lockRealized() {
	c.rt.mu.Lock()
	if c.rw == nil {
		c.realize(ReasonFirstUse)
	}
}

// realize makes c ready for lookups. It runs no user code.
func (c *Class) realize(why Reason) {
	if c.rw != nil {
		return
	}
	c.rw = new(classRW) // first, so that the root's loop ends here
	c.rt.record(Event{Kind: EventRealize, Class: c, Reason: why})
	super := c.super()
	if super != nil {
		super.realize(ReasonSubclass)
	}
	c.class().realize(ReasonInstance)
	c.link()
	c.methodize()
}

// methodize sorts the base methods, and attaches the categories that waited.
func (c *Class) methodize() {
	sortMethods(c.ro.methods)
	c.rt.record(Event{Kind: EventMethodize, Class: c})
	if c.meta && c.nonMeta.super() == nil && c.ownMethod(SelInitialize.Sel().sel) == nil {
		// Every class is sent +initialize, so every root needs one.
		l := newMethodList(listHeader{class: c, origin: OriginRuntime}, []MethodDef{SelInitialize.Impl(doNothing)})
		sortMethods(l)
		c.attachMethods(ReasonRootInitialize, l)
	}
	if waiting := c.rt.unattached[c]; waiting != nil {
		delete(c.rt.unattached, c)
		c.attachCategories(waiting, ReasonMethodizing)
	}
}

func (c *Class) ext() *classRWE {
	if c.rw == nil {
		return nil
	}
	return c.rw.ext
}

// ensureExt returns the rwe of a realized class. A new one starts with the base
// lists themselves, not copies, so Method handles stay valid.
func (c *Class) ensureExt(why Reason) *classRWE {
	if c.rw.ext == nil {
		ext := new(classRWE)
		ext.methods.AttachLists(listOf(c.ro.methods))
		ext.properties.AttachLists(listOf(c.ro.properties))
		ext.protocols.AttachLists(listOf(c.ro.protocols))
		c.rw.ext = ext
		c.rt.record(Event{Kind: EventRWECreated, Class: c, Reason: why})
	}
	return c.rw.ext
}
