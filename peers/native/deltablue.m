// DeltaBlue, the incremental constraint solver of Freeman-Benson, Maloney and
// Borning, with its two customary tests. Like richards.m it releases nothing.
#import <Foundation/Foundation.h>
#include <stdlib.h>

// A lower number is stronger.
enum { Required, StrongPreferred, Preferred, StrongDefault, Normal, WeakDefault, Weakest };
enum { Unsatisfied, Forward, Backward };
enum { ProblemSize = 100 };

@class Constraint;

// A Vector is a C array that grows, as a Go slice is: using one sends no message.
typedef struct { id *items; long count, room; } Vector;

static void push(Vector *v, id item) {
	if (v->count == v->room) {
		v->room = v->room ? 2 * v->room : 2;
		v->items = realloc(v->items, v->room * sizeof(id));
	}
	v->items[v->count++] = item;
}

@interface Variable : NSObject {
	long _value, _mark, _walkStrength;
	BOOL _stay;
	Constraint *_determinedBy;
	Vector _constraints;
}
@property (nonatomic) long value;
@property (nonatomic) long mark;
@property (nonatomic) long walkStrength; // the weakest constraint upstream
@property (nonatomic) BOOL stay;         // the value is constant while a plan runs
@property (nonatomic) Constraint *determinedBy;
- (Vector *)constraints;
- (void)attach:(Constraint *)c;
- (void)detach:(Constraint *)c;
@end

@implementation Variable
@synthesize value = _value, mark = _mark, walkStrength = _walkStrength, stay = _stay, determinedBy = _determinedBy;

- (Vector *)constraints { return &_constraints; }
- (void)attach:(Constraint *)c { push(&_constraints, c); }

- (void)detach:(Constraint *)c {
	long kept = 0;
	for (long i = 0; i < _constraints.count; i++) {
		if (_constraints.items[i] != c) _constraints.items[kept++] = _constraints.items[i];
	}
	_constraints.count = kept;
	if (self.determinedBy == c) self.determinedBy = nil;
}

- (void)dealloc { free(_constraints.items); }
@end

@interface Constraint : NSObject { long _strength, _direction; }
@property (nonatomic) long strength;
@property (nonatomic) long direction;
- (BOOL)isSatisfied;
- (BOOL)isInput;
@end

// What each kind of constraint supplies.
@interface Constraint (Kinds)
- (void)addToGraph;
- (void)removeFromGraph;
- (void)chooseMethod:(long)mark;
- (void)markInputs:(long)mark;
- (BOOL)inputsKnown:(long)mark;
- (Variable *)output;
- (void)recalculate;
- (void)execute;
@end

@implementation Constraint
@synthesize strength = _strength, direction = _direction;
- (BOOL)isSatisfied { return self.direction != Unsatisfied; }
- (BOOL)isInput { return NO; }
@end

// A stay keeps its variable as it is.
@interface Stay : Constraint { Variable *_variable; }
@property (nonatomic) Variable *variable;
@end

@implementation Stay
@synthesize variable = _variable;
- (void)addToGraph { [self.variable attach:self]; }
- (void)removeFromGraph { [self.variable detach:self]; }
- (void)markInputs:(long)mark {}
- (BOOL)inputsKnown:(long)mark { return YES; }
- (Variable *)output { return self.variable; }
- (void)execute {}

- (void)chooseMethod:(long)mark {
	Variable *v = self.variable;
	self.direction = v.mark != mark && self.strength < v.walkStrength ? Forward : Unsatisfied;
}

- (void)recalculate {
	Variable *v = self.variable;
	v.walkStrength = self.strength;
	v.stay = ![self isInput];
}
@end

// An edit marks a variable that the program is about to change.
@interface Edit : Stay
@end

@implementation Edit
- (BOOL)isInput { return YES; }
@end

// An equality keeps two variables equal, in whichever direction is allowed.
@interface Equality : Constraint { Variable *_left, *_right; }
@property (nonatomic) Variable *left;
@property (nonatomic) Variable *right;
- (Variable *)input;
@end

@implementation Equality
@synthesize left = _left, right = _right;
- (Variable *)input { return self.direction == Forward ? self.left : self.right; }
- (Variable *)output { return self.direction == Forward ? self.right : self.left; }
- (void)markInputs:(long)mark { [self input].mark = mark; }
- (void)execute { [self output].value = [self input].value; }

- (void)addToGraph {
	[self.left attach:self];
	[self.right attach:self];
}

- (void)removeFromGraph {
	[self.left detach:self];
	[self.right detach:self];
}

- (void)chooseMethod:(long)mark {
	Variable *left = self.left, *right = self.right;
	BOOL backward = right.mark == mark || (left.mark != mark && left.walkStrength > right.walkStrength);
	Variable *target = backward ? left : right;
	if (target.mark == mark || self.strength >= target.walkStrength) {
		self.direction = Unsatisfied;
	} else {
		self.direction = backward ? Backward : Forward;
	}
}

- (BOOL)inputsKnown:(long)mark {
	Variable *source = [self input];
	return source.mark == mark || source.stay || !source.determinedBy;
}

- (void)recalculate {
	Variable *source = [self input], *target = [self output];
	long own = self.strength, upstream = source.walkStrength;
	target.walkStrength = own > upstream ? own : upstream;
	target.stay = source.stay;
	if (target.stay) [self execute];
}
@end

// A scale keeps right = left * factor + offset. The last two are only read.
@interface Scale : Equality { Variable *_factor, *_offset; }
@property (nonatomic) Variable *factor;
@property (nonatomic) Variable *offset;
@end

@implementation Scale
@synthesize factor = _factor, offset = _offset;

- (void)addToGraph {
	[super addToGraph];
	[self.factor attach:self];
	[self.offset attach:self];
}

- (void)removeFromGraph {
	[super removeFromGraph];
	[self.factor detach:self];
	[self.offset detach:self];
}

- (void)markInputs:(long)mark {
	[super markInputs:mark];
	self.factor.mark = mark;
	self.offset.mark = mark;
}

- (void)execute {
	if (self.direction == Forward) {
		self.right.value = self.left.value * self.factor.value + self.offset.value;
	} else {
		self.left.value = (self.right.value - self.offset.value) / self.factor.value;
	}
}

- (void)recalculate {
	Variable *source = [self input], *target = [self output];
	long own = self.strength, upstream = source.walkStrength;
	target.walkStrength = own > upstream ? own : upstream;
	target.stay = source.stay && self.factor.stay && self.offset.stay;
	if (target.stay) [self execute];
}
@end

@interface Planner : NSObject {
	long _lastMark;
	Vector _todo, _plan;
}
@property (nonatomic) long lastMark;
- (long)nextMark;
- (void)add:(Constraint *)c strength:(long)strength;
- (void)enforce:(Constraint *)c;
- (Constraint *)satisfy:(Constraint *)c mark:(long)mark;
- (void)pushConsumersOf:(Variable *)v;
- (void)remove:(Constraint *)c;
- (void)planFrom:(Constraint *)edit;
- (void)runPlan;
@end

@implementation Planner
@synthesize lastMark = _lastMark;

- (long)nextMark {
	self.lastMark = self.lastMark + 1;
	return self.lastMark;
}

- (void)add:(Constraint *)c strength:(long)strength {
	c.strength = strength;
	[c addToGraph];
	[self enforce:c];
}

// Satisfying one constraint may override another, which then tries another way.
- (void)enforce:(Constraint *)c {
	long mark = [self nextMark];
	while (c) c = [self satisfy:c mark:mark];
}

// It answers the constraint that c overrode. Neither test makes a cycle.
- (Constraint *)satisfy:(Constraint *)c mark:(long)mark {
	[c chooseMethod:mark];
	if (![c isSatisfied]) return nil;
	[c markInputs:mark];
	Variable *target = [c output];
	Constraint *overridden = target.determinedBy;
	if (overridden) overridden.direction = Unsatisfied;
	target.determinedBy = c;
	push(&_todo, c);
	while (_todo.count > 0) {
		Constraint *next = _todo.items[--_todo.count];
		if ([next output].mark == mark) abort();
		[next recalculate];
		[self pushConsumersOf:[next output]];
	}
	target.mark = mark;
	return overridden;
}

- (void)pushConsumersOf:(Variable *)v {
	Constraint *source = v.determinedBy;
	Vector *all = [v constraints];
	for (long i = 0; i < all->count; i++) {
		Constraint *c = all->items[i];
		if (c != source && [c isSatisfied]) push(&_todo, c);
	}
}

// What c kept unsatisfied downstream gets another try, the strongest first.
- (void)remove:(Constraint *)c {
	Variable *v = [c output];
	BOOL wasSatisfied = [c isSatisfied];
	c.direction = Unsatisfied;
	[c removeFromGraph];
	if (!wasSatisfied) return;
	v.walkStrength = Weakest;
	v.stay = YES;
	Vector waiting = {0};
	for (;;) {
		Vector *all = [v constraints];
		for (long i = 0; i < all->count; i++) {
			if (![(Constraint *)all->items[i] isSatisfied]) push(&waiting, all->items[i]);
		}
		[self pushConsumersOf:v];
		if (_todo.count == 0) break;
		Constraint *next = _todo.items[--_todo.count];
		[next recalculate];
		v = [next output];
	}
	for (long strength = Required; strength < Weakest; strength++) {
		for (long i = 0; i < waiting.count; i++) {
			Constraint *next = waiting.items[i];
			if (next.strength == strength && ![next isSatisfied]) [self enforce:next];
		}
	}
	free(waiting.items);
}

// The plan is the constraints downstream of an edit, each after its inputs.
- (void)planFrom:(Constraint *)edit {
	long mark = [self nextMark];
	_plan.count = 0;
	if ([edit isInput] && [edit isSatisfied]) push(&_todo, edit);
	while (_todo.count > 0) {
		Constraint *c = _todo.items[--_todo.count];
		Variable *target = [c output];
		if (target.mark != mark && [c inputsKnown:mark]) {
			push(&_plan, c);
			target.mark = mark;
			[self pushConsumersOf:target];
		}
	}
}

- (void)runPlan {
	for (long i = 0; i < _plan.count; i++) [(Constraint *)_plan.items[i] execute];
}

- (void)dealloc {
	free(_todo.items);
	free(_plan.items);
}
@end

static Variable *variable(long value) {
	Variable *v = [[Variable alloc] init];
	v.value = value;
	v.walkStrength = Weakest;
	v.stay = YES;
	return v;
}

static void stay(Planner *planner, Variable *v, long strength) {
	Stay *c = [[Stay alloc] init];
	c.variable = v;
	[planner add:c strength:strength];
}

static Edit *edit(Planner *planner, Variable *v) {
	Edit *c = [[Edit alloc] init];
	c.variable = v;
	[planner add:c strength:Preferred];
	[planner planFrom:c];
	return c;
}

static void change(Planner *planner, Variable *v, long value) {
	Edit *c = edit(planner, v);
	for (int i = 0; i < 10; i++) {
		v.value = value;
		[planner runPlan];
	}
	[planner remove:c];
}

// A chain of equalities has a stay at one end, and is edited at the other.
static long chainTest(void) {
	Planner *planner = [[Planner alloc] init];
	Variable *first = variable(0), *last = first;
	for (long i = 0; i < ProblemSize; i++) {
		Equality *c = [[Equality alloc] init];
		c.left = last;
		last = variable(0);
		c.right = last;
		[planner add:c strength:Required];
	}
	stay(planner, last, StrongDefault);
	edit(planner, first);
	long sum = 0;
	for (long i = 0; i < 100; i++) {
		first.value = i;
		[planner runPlan];
		sum += last.value;
	}
	return sum;
}

static long total(Variable **variables) {
	long sum = 0;
	for (long i = 0; i < ProblemSize; i++) sum += variables[i].value;
	return sum;
}

// Pairs of variables share a factor and an offset, and each of the four is edited.
static long projectionTest(void) {
	Planner *planner = [[Planner alloc] init];
	Variable *factor = variable(10), *offset = variable(1000), *left = nil, *right = nil, *rights[ProblemSize];
	for (long i = 0; i < ProblemSize; i++) {
		left = variable(i);
		rights[i] = right = variable(i);
		stay(planner, left, Normal);
		Scale *c = [[Scale alloc] init];
		c.left = left;
		c.right = right;
		c.factor = factor;
		c.offset = offset;
		[planner add:c strength:Required];
	}
	change(planner, left, 17);
	long sum = right.value;
	change(planner, right, 1050);
	sum += left.value;
	change(planner, factor, 5);
	sum += total(rights);
	change(planner, offset, 2000);
	return sum + total(rights);
}

// deltaBlue runs both tests, and answers the sum of the values that they read.
long deltaBlue(void) { return chainTest() + projectionTest(); }
