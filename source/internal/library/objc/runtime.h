// The types of <objc/runtime.h> and <objc/message.h>, and the functions that are built on others.

typedef __builtin_id id;
typedef __builtin_class Class;
typedef __builtin_sel SEL;
typedef __builtin_instancetype instancetype;
typedef _Bool BOOL;
typedef id (*IMP)(); // so that it can be called as the old headers allow, and as the new ones do
#define YES __objc_yes
#define NO __objc_no
#define nil ((id)0)
#define Nil ((Class)0)
#define OBJC_EXPORT extern
#define OBJC_EXTERN extern
#define OBJC_INLINE static inline
#define Block_copy(...) ((__typeof(__VA_ARGS__))_Block_copy((const void *)(__VA_ARGS__)))
#define Block_release(...) _Block_release((const void *)(__VA_ARGS__))

@class Protocol;
typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_property *objc_property_t;
typedef struct { const char *name, *value; } objc_property_attribute_t;
struct objc_object { Class isa; };
struct objc_method_description { SEL name; char *types; };
struct objc_super { __unsafe_unretained id receiver; Class super_class; };

typedef enum : uintptr_t {
    OBJC_ASSOCIATION_ASSIGN, OBJC_ASSOCIATION_RETAIN_NONATOMIC, OBJC_ASSOCIATION_COPY_NONATOMIC = 3,
    OBJC_ASSOCIATION_RETAIN = 01401, OBJC_ASSOCIATION_COPY = 01403
} objc_AssociationPolicy;

enum {
    _C_ID = '@', _C_CLASS = '#', _C_SEL = ':', _C_CHR = 'c', _C_UCHR = 'C', _C_SHT = 's', _C_USHT = 'S', _C_INT = 'i', _C_UINT = 'I',
    _C_LNG = 'l', _C_ULNG = 'L', _C_LNG_LNG = 'q', _C_ULNG_LNG = 'Q', _C_FLT = 'f', _C_DBL = 'd', _C_BFLD = 'b', _C_BOOL = 'B', _C_VOID = 'v',
    _C_UNDEF = '?', _C_PTR = '^', _C_CHARPTR = '*', _C_ARY_B = '[', _C_ARY_E = ']', _C_UNION_B = '(', _C_UNION_E = ')',
    _C_STRUCT_B = '{', _C_STRUCT_E = '}', _C_CONST = 'r'
};

#define objc_msgSend_stret objc_msgSend
#define objc_msgSend_fpret objc_msgSend
#define objc_msgSendSuper_stret objc_msgSendSuper
#define _objc_msgForward_stret _objc_msgForward
#define class_getMethodImplementation_stret class_getMethodImplementation

Class objc_lookUpClass(const char *name) { return objc_getClass(name); }
Class objc_getRequiredClass(const char *name) { assert(objc_getClass(name)); return objc_getClass(name); }
const char *object_getClassName(id object) { return class_getName(object_getClass(object)); }
Ivar class_getClassVariable(Class class, const char *name) { return class_getInstanceVariable(object_getClass(class), name); }
SEL sel_getUid(const char *name) { return sel_registerName(name); }
BOOL sel_isEqual(SEL a, SEL b) { return a == b; }
void instrumentObjcMessageSends(BOOL on) {} // a Mac logs to a file; --trace shows the same
BOOL imp_removeBlock(IMP imp) { return YES; }
BOOL protocol_isEqual(Protocol *a, Protocol *b) { return a == b || protocol_conformsToProtocol(a, b) && protocol_conformsToProtocol(b, a); }
objc_property_t *protocol_copyPropertyList(Protocol *p, unsigned *count) { return protocol_copyPropertyList2(p, count, YES, YES); }

// Classes have no version of their own, so it is kept as an association.
int class_getVersion(Class class) {
    id version = objc_getAssociatedObject(class, class_getVersion);
    return version ? [version intValue] : class_isMetaClass(class) ? 7 : 0;
}
void class_setVersion(Class class, int version) {
    if (class) objc_setAssociatedObject(class, class_getVersion, @(version), OBJC_ASSOCIATION_RETAIN);
}

static void __copy_type(char *type, char *to, size_t size) { if (to) strncpy(to, type ?: "", size); free(type); }
void method_getReturnType(Method m, char *to, size_t size) { __copy_type(method_copyReturnType(m), to, size); }
void method_getArgumentType(Method m, unsigned i, char *to, size_t size) { __copy_type(method_copyArgumentType(m, i), to, size); }

struct objc_method_description *method_getDescription(Method m) {
    if (!m) return NULL;
    struct objc_method_description *d = malloc(sizeof *d);
    *d = (struct objc_method_description){method_getName(m), method_getTypeEncoding(m)};
    return d;
}

Ivar object_setInstanceVariable(id object, const char *name, void *value) {
    Ivar ivar = class_getInstanceVariable(object_getClass(object), name);
    object_setIvar(object, ivar, value);
    return ivar;
}
Ivar object_getInstanceVariable(id object, const char *name, void **out) {
    Ivar ivar = class_getInstanceVariable(object_getClass(object), name);
    if (out) *out = (__bridge void *)object_getIvar(object, ivar);
    return ivar;
}
