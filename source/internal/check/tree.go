// Package check gives meaning to a parsed program. It resolves names, finds
// type errors, and lowers Objective-C to a small typed tree, in which every
// conversion, message, retain and release is spelled out.
package check

import (
	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/types"
)

// An Op says what an [Expr] does, and which of its fields are set.
type Op uint8

// The operations. The value of a struct or an array is its address.
const (
	Const      Op = iota // Word
	CString              // the address of Text
	ObjCString           // Text
	SelectorOf           // Text
	ClassOf              // Text
	ProtocolOf           // Text
	FuncOf               // the address of Func
	Missing              // stops the program: Text is not in the subset

	Variable // Var; an lvalue
	Memory   // what is at X + Word, plus Ivar's offset; an lvalue, and a bit-field if Bits is set
	Address  // of the lvalue X
	Store    // X = Y
	Zero     // clears the lvalue X
	Copy     // of the struct X, which outlives the function, for a Temporary

	Convert  // X as Type
	Binary   // X Text Y, where X and Y have one type, except in a shift
	Negate   // -X
	And      // X && Y
	Or       // X || Y
	Choice   // X ? Y : Z
	Sequence // each of List; the value is the last one's
	Let      // Var = X, if X is set, and then Y
	Compound // runs Body, a Block, and then X inside its scope

	Call      // the function at X, with List
	CallBlock // the block X, with List
	Send      // Text to X, with List; to super if Class is set
	MakeBlock // of Func, with List for its captures; Word is 1 if it stays on the stack
	Alloca    // X bytes, until the Block ends
	Defer     // calls Func with the address X when the Block ends

	// An "owned" value carries a reference that someone must release.
	Retain      // X, owned
	Claim       // X, the result of a call, owned
	Settle      // X, the result of a call, in code that counts by hand
	Autorelease // X, which is owned
	Temporary   // X, an owned object or a returned struct, kept until the Full around it ends
	StoreStrong // X = Y, which is owned; releases the old value
	LoadWeak    // X, or nil if that has begun to be deallocated
	Weaken      // X, for a weak variable; stops the program if that is being deallocated
	Full        // X, and then the end of its temporaries
)

// An Expr is a typed expression.
type Expr struct {
	Op          Op
	Shift, Bits uint8
	Pos         scan.Pos
	Type        *types.Type
	Word        uint64
	Text        string
	X, Y, Z     *Expr
	List        []*Expr
	Var         *Var
	Func        *Func
	Ivar        *Ivar
	Class       *Class
	Body        *Stmt
}

// A StmtKind says what a [Stmt] does, and which of its fields are set.
type StmtKind uint8

// The statements.
const (
	Block    StmtKind = iota // List, in which Vars live; Pos is its end
	Eval                     // X
	If                       // X, Body, Else
	Loop                     // while X, or for ever: Body and then Y
	DoLoop                   // Body, while X
	Switch                   // on X to one of Cases, or else to Label if it is not 0, in Body
	Labelled                 // Label: Body
	Goto                     // Label
	Break                    //
	Continue                 //
	Return                   // X, if it is set
	Pool                     // Body
	Throw                    // X
	Try                      // Body, a Catch for each of List, and finally Else
	Catch                    // a kind of Class, or anything, as Vars[0]: Body
)

// A Stmt is a statement.
type Stmt struct {
	Kind       StmtKind
	Pos        scan.Pos
	X, Y       *Expr
	Body, Else *Stmt
	List       []*Stmt
	Vars       []*Var
	Label      int // from 1, within a function
	Cases      []Case
	Class      *Class
}

// A Case sends a range of values to a label.
type Case struct {
	Low, High uint64
	Label     int
}

// A Var is a variable. One of a Strong type is released when it goes.
type Var struct {
	Name     string
	Pos      scan.Pos
	Type     *types.Type
	Static   bool  // there is one for the whole run
	Defined  bool  // a Static is more than declared
	Init     *Expr // sets up a Static
	InMemory bool  // it has an address
	ByRef    bool  // __block: blocks share it
	Borrowed bool  // it holds no reference of its own, whatever its type says
	Consumed bool  // a parameter that arrives owned

	owner    *Func
	constant *Expr // the value of a const number
}

// A Func is a function, a method or the code of a block. A method's first
// parameters are self and _cmd, and a block's is the block.
type Func struct {
	Name     string // as __func__ gives it
	Pos      scan.Pos
	Type     *types.Type
	Params   []*Var
	Captures []*Var
	Rest     *Var // where a variadic function finds its further arguments
	Body     *Stmt
	System   bool
	HandsOff bool // it returns an owned object to a caller that does not expect to own one

	Selector    string
	ClassMethod bool
	Getter      *Ivar // set if all it does is read the ivar
	Setter      *Ivar // set if all it does is assign the ivar

	returnsOwned bool
	defined      bool
	finish       func() // checks a body of the library's, when it is first needed
}

// An Ivar is an instance variable.
type Ivar struct {
	Name   string
	Type   *types.Type
	Offset int

	class           *Class
	width           int
	private, public bool
}

// A Class is all that the program says of one class.
type Class struct {
	Name   string
	Super  *Class
	Ivars  []*Ivar
	Size   int // of an instance, not rounded up
	System bool
	Main   *Impl // nil if no file implements it

	declarations
	pos        scan.Pos
	declared   bool
	parameters []string
	nonLazy    bool
}

// NonLazy reports whether the class asks to be realized with its image.
func (c *Class) NonLazy() bool { return c.nonLazy }

// An Impl is the @implementation of a class or of a category.
type Impl struct {
	Class      *Class
	Category   string // empty for the class itself
	Pos        scan.Pos
	Methods    []*Func
	Properties []PropertyInfo
	Protocols  []string
}

// A PropertyInfo is what the runtime is told of a property.
type PropertyInfo struct {
	Name, Attributes string
	Class            bool
}

// A Protocol is an @protocol.
type Protocol struct {
	Name       string
	Methods    []*Method
	Properties []PropertyInfo
	System     bool

	declarations
}

// Inherited returns the names of the protocols that p incorporates.
func (p *Protocol) Inherited() []string { return p.protocols }

// A Method is the declaration of a method.
type Method struct {
	Selector        string
	Type            *types.Type
	Class, Optional bool

	family family
	system bool
	hidden *Method // the earlier declaration that this one replaces
}

// A Unit is one checked source file.
type Unit struct {
	Impls        []*Impl
	Constructors []*Func
	Destructors  []*Func
}
