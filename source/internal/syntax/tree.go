// Package syntax parses tokens into a tree. Of what a name means it knows only
// whether it is a type, which is all that C's grammar needs.
package syntax

import (
	"github.com/objc/objc/source/internal/scan"
	"github.com/objc/objc/source/internal/types"
)

// A TypeKind says which fields of a [Type] are set.
type TypeKind uint8

// The forms of a type.
const (
	BasicType   TypeKind = iota // Basic
	NamedType                   // Name, Angled
	StructType                  // Name, Union, Packed; Members if Defined
	EnumType                    // Name, Elem if the size is stated; Members if Defined
	TypeOf                      // X
	AutoType                    // __auto_type
	PointerType                 // Elem
	BlockType                   // Elem
	ArrayType                   // Elem, X if the length is stated
	FuncType                    // Elem, which a block literal may leave nil; Members, Variadic, Loose
)

// A Type is a type as it was written.
type Type struct {
	Kind      TypeKind
	Basic     types.Kind
	Ownership types.Ownership
	Pos       scan.Pos

	Const, Union, Packed, Defined, Variadic, Loose bool
	Shared                                         bool // it stands in many places, and means the same in each

	Name    string
	Angled  []*Type // protocols or type arguments
	Elem    *Type
	X       *Expr
	Members []*Decl
}

// A Storage is a storage class.
type Storage uint8

// The storage classes.
const (
	Plain Storage = iota
	Typedef
	Static
	Extern
	ByRef // __block
)

// Attributes maps the name of each __attribute__ to its first argument.
type Attributes map[string]string

// Has reports whether an attribute is there.
func (a Attributes) Has(name string) bool { _, ok := a[name]; return ok }

// A Decl declares one name: a variable, function, type, parameter, field or enumerator.
type Decl struct {
	Name       string // empty if only a struct or enum is declared
	Pos        scan.Pos
	Storage    Storage
	Inline     bool
	Type       *Type
	Init       *Expr
	Width      *Expr // of a bit-field
	Body       Body
	Attributes Attributes
	Private    bool // an ivar after @private
	Public     bool // an ivar after @public or @package
}

// A Body gives a function's statements. The library's are parsed on first use.
type Body func() *Stmt

// An ExprKind says which fields of an [Expr] are set.
type ExprKind uint8

// The forms of an expression.
const (
	Name          ExprKind = iota // Text
	Constant                      // Text, a Token of that kind
	CString                       // Text
	Unary                         // Text X
	Postfix                       // X Text
	Binary                        // X Text Y
	Assign                        // X Text= Y
	Comma                         // X, Y
	Conditional                   // X ? Y : Z, where Y may be nil
	Call                          // X(List)
	Index                         // X[Y]
	Member                        // X.Text
	Arrow                         // X->Text
	Cast                          // (Text Type)X, where Text is a bridge or empty
	Sizeof                        // Type; Text is sizeof or alignof
	Braces                        // {List}, or (Type){List}
	Designated                    // .Text = Y or [X] = Y
	StatementExpr                 // ({Body})
	VaArg                         // va_arg(X, Type)
	Offsetof                      // offsetof(Type, Text)
	Message                       // [X Text List]
	ObjCString                    // @"Text"
	Boxed                         // @(X)
	ArrayLiteral                  // @[List]
	DictLiteral                   // @{List}, with keys and values in turn
	SelectorOf                    // @selector(Text)
	ProtocolOf                    // @protocol(Text)
	Encode                        // @encode(Type)
	BlockLiteral                  // ^Type Body
)

// An Expr is an expression.
type Expr struct {
	Kind    ExprKind
	Pos     scan.Pos
	Text    string
	Token   scan.Kind // of a Constant
	X, Y, Z *Expr
	List    []*Expr
	Type    *Type
	Body    *Stmt
}

// A StmtKind says which fields of a [Stmt] are set.
type StmtKind uint8

// The forms of a statement.
const (
	Compound     StmtKind = iota // {List}
	Declaration                  // Decls
	Expression                   // X
	If                           // if (X) Body else Else
	For                          // for (Init; X; Y) Body; also while
	Do                           // do Body while (X)
	ForIn                        // for (Init in X) Body
	Switch                       // switch (X) Body
	Case                         // case X ... Y: Body, or with no X, default
	Label                        // Name: Body
	Goto                         // Name
	Break                        //
	Continue                     //
	Return                       // X, which may be nil
	Pool                         // @autoreleasepool Body
	Synchronized                 // @synchronized (X) Body
	Throw                        // X, which may be nil
	Try                          // @try Body, a Catch for each of List, @finally Else
	Catch                        // @catch (Decls, or none for ...) Body
)

// A Stmt is a statement.
type Stmt struct {
	Kind             StmtKind
	Pos, End         scan.Pos // End is a Compound's closing brace
	Name             string
	X, Y             *Expr
	Init, Body, Else *Stmt
	List             []*Stmt
	Decls            []*Decl
}

// An ItemKind says what an [Item] is.
type ItemKind uint8

// What a file is made of.
const (
	Declarations   ItemKind = iota // Decls
	ClassNames                     // @class Names
	Interface                      // also of a category or an extension
	Implementation                 // also of a category
	Protocol                       //
)

// An Item is one thing at the top level of a file.
type Item struct {
	Kind       ItemKind
	Pos        scan.Pos
	Name       string
	Super      string
	SuperPos   scan.Pos
	IsCategory bool
	Category   string // empty for an extension
	Names      []string
	Parameters []string // of a generic class
	Protocols  []*Type
	Attributes Attributes

	Decls      []*Decl // C's, which may also stand among the methods
	Ivars      []*Decl
	Properties []*Property
	Methods    []*Method
	Syntheses  []Synthesis
}

// A Method is the declaration or the definition of a method.
type Method struct {
	Pos        scan.Pos
	Selector   string
	Class      bool
	Optional   bool
	Type       *Type // a FuncType, without self and _cmd
	Body       Body
	Attributes Attributes
}

// A Property is one name of an @property.
type Property struct {
	*Decl
	Options  Attributes // such as nonatomic, or getter with its name
	Optional bool
}

// A Synthesis is one name of an @synthesize, or with no Ivar, of an @dynamic.
type Synthesis struct {
	Pos            scan.Pos
	Property, Ivar string
}
