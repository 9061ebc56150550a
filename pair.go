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
	if c.def.author = rt.author(); c.def.author != nil {
		c.def.author.pairs = append(c.def.author.pairs, c)
	}
	rt.addClass(c)
	c.realize(ReasonClassPair)
	return c, nil
}

func (c *Class) checkNameFree() error {
	if holder := c.rt.names[c.ro.name]; holder != nil {
		return c.errNameTaken(holder)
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
		return c.checkUnused(nil)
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
			if author := c.def.author; author != nil {
				author.pairs = without(author.pairs, c)
			}
			c.rt.destroyClass(c)
		}
		return err
	})
}
