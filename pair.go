package objc

// AllocateClassPair makes a class and its metaclass at run time, below super or
// as a new root if super is nil. The class is usable at once, but its name is
// neither reserved nor found until [Class.Register].
func (rt *Runtime) AllocateClassPair(super *Class, name string, layout Layout) (*Class, error) {
	if !rt.valid() {
		return nil, errNoRuntime()
	}
	if name == "" {
		return nil, errorf(ErrInvalid, "a class needs a name")
	}
	c := rt.newClassPair(name, layout)
	rt.mu.Lock()
	defer rt.unlock()
	if err := c.checkNameFree(); err != nil {
		return nil, err
	}
	if super != nil {
		if err := c.checkSuperclass(super); err != nil {
			return nil, err
		}
	}
	if err := c.inherit(super); err != nil {
		return nil, err
	}
	rt.addClass(c)
	c.realize(ReasonClassPair)
	return c, nil
}

func (c *Class) checkNameFree() error {
	if holder := c.rt.names[c.ro.name]; holder != nil {
		return c.errorf(ErrExists, "the name is taken by %s", holder.provenance())
	}
	return nil
}

func (c *Class) checkSuperclass(super *Class) error {
	switch err := super.checkInstantiable(); {
	case err != nil:
		return err
	case super.rt != c.rt:
		return c.errorf(ErrInvalid, "the superclass %v belongs to another runtime", super)
	case !super.def.registered:
		return c.errorf(ErrInvalid, "the superclass %v is not registered yet", super)
	}
	return nil
}

func (c *Class) checkPair() error {
	if c.meta || c.ro.image != nil {
		return c.errorf(ErrInvalid, "was not made by AllocateClassPair")
	}
	return nil
}

// Register publishes the name of a class pair.
func (c *Class) Register() error {
	return c.change(func() error {
		if err := c.checkPair(); err != nil {
			return err
		}
		if c.def.registered {
			return c.errorf(ErrExists, "is registered already")
		}
		if err := c.checkNameFree(); err != nil {
			return err
		}
		c.rt.names[c.ro.name], c.def.registered = c, true
		return nil
	})
}

// Dispose releases the associations of a class pair, frees its name and
// destroys it. A message to a surviving instance is then an error. It is refused
// while the class has subclasses or categories.
func (c *Class) Dispose() error {
	check := func() error {
		if err := c.checkPair(); err != nil {
			return err
		}
		return c.checkUnused(nil, 0)
	}
	if err := c.change(check); err != nil {
		return err
	}
	// A value's dealloc may still use the class, so it runs first and with no lock.
	RemoveAssociations(c)
	RemoveAssociations(c.class())
	return c.change(func() error {
		err := check()
		if err == nil {
			c.rt.destroyClass(c)
		}
		return err
	})
}

// SetSuperclass moves a class, with its metaclass, below another, and returns
// the old superclass. It does not initialize the new one. The class's struct
// must start with the new superclass's, and a root cannot move.
func (c *Class) SetSuperclass(super *Class) (old *Class, err error) {
	err = c.change(func() error {
		if c.meta || c.super() == nil {
			return c.errorf(ErrInvalid, "a root class or a metaclass cannot be given a superclass")
		}
		if err := c.checkSuperclass(super); err != nil {
			return err
		}
		if super.IsSubclassOf(c) {
			return c.errorf(ErrCycle, "would inherit from itself, through %v", super)
		}
		if err := c.checkLayout(super); err != nil {
			return err
		}
		super.realize(ReasonSubclass)
		for k := range c.class().subtree() {
			if k.def.depth-c.def.depth+super.def.depth >= MaxDepth {
				return k.nonMeta.errorf(ErrLimit, "would have more than %d ancestors", MaxDepth-1)
			}
		}
		old = c.super()
		c.move(super)
		return nil
	})
	return old, err
}

func (c *Class) move(super *Class) {
	meta := c.class()
	c.super().def.subclasses--
	super.def.subclasses++
	c.unlink()
	meta.unlink()
	c.setSupers(super)
	c.link()
	meta.link()
	// Depths change, and so may the root metaclass.
	for k := range meta.subtree() {
		k.nonMeta.setSupers(k.nonMeta.super())
	}
	c.rt.record(Event{Kind: EventSuperclassSet, Class: c, Other: super})
	c.flush()
	meta.flush()
}
