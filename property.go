package objc

func findProperty(properties []PropertyDef, name string) *PropertyDef {
	for i := range properties {
		if properties[i].Name == name {
			return &properties[i]
		}
	}
	return nil
}

func (c *Class) property(name string) *PropertyDef {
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
		if p := c.property(name); p != nil {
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
		switch found := c.property(def.Name); {
		case found == nil:
			propertyLists.add(c, ReasonAddProperty, PropertyList, entries[0])
		case replace:
			old := found.Attributes
			found.Attributes = def.Attributes
			c.rt.onUnload(c.rt.author(), func() {
				if found.Attributes == def.Attributes {
					found.Attributes = old
				}
			})
		default:
			return c.errorf(ErrExists, "it or an ancestor already has the property %q", def.Name)
		}
		c.addMethods(accessors, func(int, *Method) {})
		return nil
	})
}
