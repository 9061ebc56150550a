// The little of Foundation that the fixtures need.
__attribute__((objc_root_class))
@interface NSObject {
  Class isa;
}
@end

@interface NSString : NSObject
@end
