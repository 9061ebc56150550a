// NSPredicate, for comparisons of key paths and values that AND, OR and NOT join.

typedef id (^__NSOperand)(id);
typedef BOOL (^__NSTest)(id);

// An __NSPredicateReader turns a format into blocks.
@interface __NSPredicateReader : NSObject { @public const char *_format, *_rest; va_list _arguments; } @end
@implementation __NSPredicateReader
- (void)refuse { __lacks([NSString stringWithFormat:@"the predicate \"%s\"", _format].UTF8String); }
- (BOOL)accept:(const char *)word {
    size_t n = strlen(word);
    _rest += strspn(_rest, " \t\n");
    BOOL found = !strncasecmp(_rest, word, n) && !(isalpha(*word) && isalnum(_rest[n]));
    _rest += found ? n : 0;
    return found;
}
- (NSString *)take:(size_t)n { _rest += n; return [[NSString alloc] initWithBytes:_rest - n length:n encoding:NSUTF8StringEncoding]; }
- (__NSOperand)operand {
    id value;
    NSString *path;
    if ([self accept:"%@"]) value = va_arg(_arguments, id);
    else if ([self accept:"%K"]) path = va_arg(_arguments, id);
    else if ([self accept:"%d"] || [self accept:"%i"] || [self accept:"%ld"] || [self accept:"%lu"]) value = @(va_arg(_arguments, long));
    else if ([self accept:"%f"]) value = @(va_arg(_arguments, double));
    else if ([self accept:"YES"] || [self accept:"TRUE"]) value = @YES;
    else if ([self accept:"NO"] || [self accept:"FALSE"]) value = @NO;
    else if ([self accept:"NIL"] || [self accept:"NULL"]) value = nil;
    else if ([self accept:"'"] || [self accept:"\""]) {
        const char *quote = _rest[-1] == '"' ? "\"" : "'";
        value = [self take:strcspn(_rest, quote)];
        if (![self accept:quote]) [self refuse];
    } else if ([self accept:"{"]) {
        for (value = [NSMutableArray new]; ![self accept:"}"]; [self accept:","]) [value addObject:[self operand](nil)];
    } else if (isdigit(*_rest) || *_rest == '-') value = @([self take:strspn(_rest, "-.0123456789")].doubleValue);
    else if ([self accept:"SELF"] && ![self accept:"."]) path = @"self";
    else if (!(path = [self take:strcspn(_rest, " =!<>(){},%'\"[+*/$")]).length) [self refuse];
    return ^id(id object) { return !path ? value : [path isEqual:@"self"] ? object : [object valueForKeyPath:path]; };
}
- (__NSTest)comparison {
    if ([self accept:"NOT"] || [self accept:"!"]) { __NSTest inner = [self comparison]; return ^BOOL(id o) { return !inner(o); }; }
    if ([self accept:"("]) { __NSTest inner = [self disjunction]; if (![self accept:")"]) [self refuse]; return inner; }
    static const char *operators[] = {"==", "=", "!=", "<=", ">=", "<", ">", "CONTAINS", "BEGINSWITH", "ENDSWITH", "IN", "BETWEEN", NULL};
    __NSOperand left = [self operand];
    int op = 0;
    while (![self accept:operators[op]]) if (!operators[++op]) [self refuse];
    BOOL anyCase = [self accept:"[c]"] || [self accept:"[cd]"];
    __NSOperand right = [self operand];
    return ^BOOL(id object) {
        id a = left(object), b = right(object);
        if (anyCase) a = [a lowercaseString], b = [b lowercaseString];
        if (op < 3) return (a == b || [a isEqual:b]) == (op < 2);
        if (!a || !b) return NO;
        switch (op) {
        case 3: return [a compare:b] <= 0;
        case 4: return [a compare:b] >= 0;
        case 5: return [a compare:b] < 0;
        case 6: return [a compare:b] > 0;
        case 7: return [a isKindOfClass:NSString.class] ? [a containsString:b] : [a containsObject:b];
        case 8: return [a hasPrefix:b];
        case 9: return [a hasSuffix:b];
        case 10: return [b isKindOfClass:NSString.class] ? [b containsString:a] : [b containsObject:a];
        }
        return [a compare:b[0]] >= 0 && [a compare:b[1]] <= 0;
    };
}
- (__NSTest)conjunction {
    __NSTest first = [self comparison], rest = [self accept:"AND"] || [self accept:"&&"] ? [self conjunction] : nil;
    return ^BOOL(id o) { return first(o) && (!rest || rest(o)); };
}
- (__NSTest)disjunction {
    __NSTest first = [self conjunction], rest = [self accept:"OR"] || [self accept:"||"] ? [self disjunction] : nil;
    return ^BOOL(id o) { return first(o) || rest && rest(o); };
}
@end

@interface NSPredicate : NSObject { __NSTest _test; } @end
@implementation NSPredicate
+ (NSPredicate *)predicateWithBlock:(BOOL (^)(id, NSDictionary *))block {
    NSPredicate *predicate = [self new];
    predicate->_test = ^BOOL(id object) { return block(object, nil); };
    return predicate;
}
+ (NSPredicate *)predicateWithFormat:(NSString *)format, ... {
    __NSPredicateReader *reader = [__NSPredicateReader new];
    NSPredicate *predicate = [self new];
    reader->_format = reader->_rest = format.UTF8String;
    va_start(reader->_arguments, format);
    predicate->_test = [reader disjunction];
    if (reader->_rest[strspn(reader->_rest, " ")]) [reader refuse];
    return predicate;
}
- (BOOL)evaluateWithObject:(id)object { return _test(object); }
- (NSString *)description { __lacks("-[NSPredicate description]"); return nil; }
@end

@implementation NSArray
- (NSArray<ObjectType> *)filteredArrayUsingPredicate:(NSPredicate *)predicate {
    NSMutableArray *kept = [NSMutableArray new];
    for (id object in self) if ([predicate evaluateWithObject:object]) [kept addObject:object];
    return kept.copy;
}
@end

@implementation NSMutableArray
- (void)filterUsingPredicate:(NSPredicate *)predicate { [self setArray:[self filteredArrayUsingPredicate:predicate]]; }
@end

@implementation NSSet
- (NSSet<ObjectType> *)filteredSetUsingPredicate:(NSPredicate *)predicate { return [NSSet setWithArray:[self.allObjects filteredArrayUsingPredicate:predicate]]; }
@end
