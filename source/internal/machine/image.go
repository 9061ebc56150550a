package machine

import (
	"slices"

	"github.com/objc/objc"
	"github.com/objc/objc/source/internal/check"
)

// Image returns a unit as the compiler would emit it.
func (m *Machine) Image(name string, unit *check.Unit) *objc.Image {
	image := &objc.Image{Name: name}
	for _, impl := range unit.Impls {
		d := objc.CategoryDef{Class: impl.Class.Name, Name: impl.Category, Protocols: impl.Protocols}
		d.Properties, d.ClassProperties = properties(impl.Properties)
		for _, f := range impl.Methods {
			if def := m.Define(objc.NewSel(f.Selector), m.Function(f)); f.ClassMethod {
				d.ClassMethods = append(d.ClassMethods, def)
			} else {
				d.Methods = append(d.Methods, def)
			}
		}
		if impl.Category != "" {
			image.Categories = append(image.Categories, d)
			continue
		}
		class := objc.ClassDef{Name: d.Class, Root: impl.Class.Super == nil, NonLazy: impl.Class.NonLazy(), Protocols: d.Protocols,
			Methods: d.Methods, ClassMethods: d.ClassMethods, Properties: d.Properties, ClassProperties: d.ClassProperties}
		if !class.Root {
			class.Super = impl.Class.Super.Name
		}
		image.Classes = append(image.Classes, class)
	}
	return image
}

func properties(all []check.PropertyInfo) (instance, class []objc.PropertyDef) {
	for _, p := range all {
		if def := (objc.PropertyDef{Name: p.Name, Attributes: p.Attributes}); p.Class {
			class = append(class, def)
		} else {
			instance = append(instance, def)
		}
	}
	return instance, class
}

// Protocols returns the system's protocols, or the program's.
func (m *Machine) Protocols(system bool) (all []objc.ProtocolDef) {
	for _, p := range m.Program.Protocols {
		if p.System != system {
			continue
		}
		def := objc.ProtocolDef{Name: p.Name, Protocols: p.Inherited()}
		def.Properties, def.ClassProperties = properties(p.Properties)
		for _, method := range p.Methods {
			list := &def.Required
			switch {
			case method.Class && method.Optional:
				list = &def.OptionalClass
			case method.Class:
				list = &def.RequiredClass
			case method.Optional:
				list = &def.Optional
			}
			*list = append(*list, objc.NewSel(method.Selector))
		}
		all = append(all, def)
	}
	return all
}

// LoadLibrary loads the library's classes. NSObject is the runtime's own: what
// the library adds to it is a category, and what both have takes the library's
// way of being called.
func (m *Machine) LoadLibrary(name string) (*objc.Image, error) {
	image := m.Image(name, &m.Program.Library)
	image.Protocols, image.System = m.Protocols(true), true
	i := slices.IndexFunc(image.Classes, func(c objc.ClassDef) bool { return c.Name == "NSObject" })
	def, root := image.Classes[i], m.Runtime.Class("NSObject")
	category := objc.CategoryDef{Class: def.Name, Name: name, Protocols: def.Protocols, Properties: def.Properties}
	var err error
	if category.Methods, err = m.adopt(root, "", def.Methods); err != nil {
		return nil, err
	}
	if category.ClassMethods, err = m.adopt(root.Metaclass(), "+", def.ClassMethods); err != nil {
		return nil, err
	}
	image.Classes, image.Categories = slices.Delete(image.Classes, i, i+1), append(image.Categories, category)
	return image, m.Runtime.Load(image)
}

// adopt replaces the methods that class has already, and returns the others.
func (m *Machine) adopt(class *objc.Class, sign string, defs []objc.MethodDef) (added []objc.MethodDef, err error) {
	for _, method := range class.Methods() {
		if key := sign + method.Sel().Name(); m.rootIMPs[key] == (objc.IMP{}) {
			m.rootIMPs[key] = method.IMP()
		}
	}
	var replaced []objc.MethodDef
	for _, def := range defs {
		switch imp, owned := m.rootIMPs[sign+def.Name()]; {
		case !owned:
			added = append(added, def)
		case def.Name() == "initialize" || def.Name() == "resolveInstanceMethod:" || def.Name() == "resolveClassMethod:":
			// These do nothing, and the runtime is quicker while it can see that.
			m.byIMP[imp] = m.byIMP[def.IMP()]
		default:
			replaced = append(replaced, def)
		}
	}
	_, err = class.ReplaceMethods(replaced...)
	return added, err
}

// RootIMP returns an instance method of the runtime's NSObject as it first was.
func (m *Machine) RootIMP(name string) objc.IMP { return m.rootIMPs[name] }

// Rethrow lets an exception or a halt go on that the runtime has caught in a +load.
func (m *Machine) Rethrow() {
	if m.halt != nil {
		panic(m.halt)
	} else if m.thrown != nil {
		panic(m.thrown)
	}
}
