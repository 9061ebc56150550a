package metadata

import "slices"

// A Swift class whose superclass is in a library that may change has no class_t
// in the file, only a stub. Its ro and its metaclass are reached through its type
// descriptor, whose layout is part of Swift's stable ABI.
const (
	descriptorKindMask, descriptorIsClass, descriptorIsGeneric = 0x1f, 16, 1 << 7
	descriptorInitMask, descriptorHasSingletonInit             = 3 << 16, 1 << 16
	descriptorSuperShift                                       = 25
	descriptorHasResilientSuper                                = 1 << 29
	descriptorHasOverrides, descriptorHasVTable                = 1 << 30, 1 << 31

	descriptorExtraFlags, descriptorHasStub = 28, 1
	descriptorSuper, descriptorPattern      = 44, 52
	descriptorTables                        = 60

	superIsDescriptor, superPointsToDescriptor, superPointsToClass = 0, 1, 3

	patternData, patternMetaclass = 16, 20

	classSwiftFlags, classDescriptor = 40, 64
	swiftLegacy, swiftStable         = 1, 2
	swiftIsPreStable                 = 1
)

// attempt runs read, and forgets any error in it. Swift's records change with
// its compiler, and one that is not understood is no reason to refuse a binary.
// An exhausted budget stays so, and fails the next read.
func (r *reader) attempt(read func()) (ok bool) {
	if r.err != nil {
		return false
	}
	read()
	ok, r.err = r.err == nil, nil
	return ok
}

// readSwift adds the classes that have stubs, and counts those that it cannot.
func (r *reader) readSwift() {
	f := &r.file
	stubs := map[uint64]bool{}
	for i := range r.sections {
		s := &r.sections[i]
		if !s.is("__swift5_types") || r.from(s.address, s.size) == nil {
			continue
		}
		for offset := uint64(0); offset+4 <= s.size && r.err == nil; offset += 4 {
			var c Class
			if r.attempt(func() { c = r.stubClass(s.address + offset) }) && c.Name != "" && !stubs[c.Address] && r.define() {
				f.Classes, stubs[c.Address] = append(f.Classes, c), true
			}
			r.spend(4 * workPerByte)
		}
	}
	f.UnreadStubs = len(slices.DeleteFunc(r.section("__objc_stublist"), func(stub uint64) bool { return stubs[stub] }))
}

// describeSwift adds what a Swift class keeps after its class_t.
func (r *reader) describeSwift(c *Class, bits uint64) {
	c.Swift = bits&swiftStable != 0
	r.attempt(func() {
		// A class that deploys to older systems has the old bit, and the runtime corrects it.
		preStable := r.uint32(c.Address+classSwiftFlags)&swiftIsPreStable != 0
		c.Swift = c.Swift || r.err == nil && !preStable
		c.Descriptor = r.pointer(c.Address + classDescriptor)
	})
}

// stubClass reads the type of an entry of __swift5_types, if it is a class with a stub.
func (r *reader) stubClass(entry uint64) (c Class) {
	d := r.near(entry)
	if d&3 != 0 { // the type is another file's
		return c
	}
	flags := r.uint32(d)
	const mask = descriptorKindMask | descriptorIsGeneric | descriptorInitMask | descriptorHasResilientSuper
	if flags&mask != descriptorIsClass|descriptorHasSingletonInit|descriptorHasResilientSuper ||
		r.uint32(d+descriptorExtraFlags)&descriptorHasStub == 0 {
		return c
	}

	stub := d + descriptorTables
	if flags&descriptorHasVTable != 0 {
		stub += 8 + 8*uint64(r.uint32(stub+4))
	}
	if flags&descriptorHasOverrides != 0 {
		stub += 4 + 12*uint64(r.uint32(stub))
	}
	pattern := r.near(d + descriptorPattern)
	c = r.classFrom(r.near(pattern+patternData), r.near(pattern+patternMetaclass))
	c.Address, c.Descriptor, c.Swift, c.Stub = r.near(stub), d, true, true

	super, loaded := r.relative(d + descriptorSuper)
	switch kind := flags >> descriptorSuperShift & 7; {
	case kind == superIsDescriptor || loaded:
		c.Super = super
	case kind == superPointsToDescriptor || kind == superPointsToClass:
		c.Super = r.ref(super.Address)
	default:
		c.Super.Import = Import{Symbol: "_OBJC_CLASS_$_" + r.cstring(r.from(super.Address, 1)), Ordinal: FlatLookup}
	}
	return c
}
