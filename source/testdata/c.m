// Plain C. GCC runs this file too.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <stdarg.h>
#include <stddef.h>
#include <math.h>

#define SQUARE(x) ((x) * (x))
#define NAME(x) #x
#define EXPANDED(x) NAME(x)
#define JOIN(a, b) a##b
#define SAY(format, ...) printf(format "\n", ##__VA_ARGS__)
#define self_named self_named
#if defined(SQUARE) && SQUARE(3) == 9 && !defined NOTHING
#define BRANCH "first"
#elif 1
#error don't come here
#endif

typedef struct { int x, y; } Point;
typedef struct node { int value; struct node *next; } Node;
typedef union { unsigned word; unsigned char bytes[4]; } Word;
struct flags { unsigned a : 1, b : 3; int c : 4; char d; };
struct nested { char tag; Point corners[2]; double weight; };
enum color { red, green = 5, blue };

static const char *names[] = {"zero", "one", [3] = "three"};
static int grid[2][3] = {1, 2, 3, {4, 5}};

static Point moved(Point p, int by) { p.x += by; return p; }
static int next(void) { static int n = 10; return n++; }
static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static long factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
static int (*pick(int which))(const void *, const void *) { return which ? ascending : NULL; }
static void goodbye(int *n) { printf("cleanup %d\n", *n); }

static double sum(int count, ...) {
    va_list list;
    va_start(list, count);
    double total = 0;
    while (count--) total += va_arg(list, int) * va_arg(list, double) * 0 + 1;
    va_end(list);
    return total;
}

static void logged(const char *format, ...) {
    va_list list;
    va_start(list, format);
    vprintf(format, list);
    va_end(list);
}

int main(void) {
    int JOIN(self_, named) = 4;
    SAY("%d %s %s %s", SQUARE(self_named + 1), NAME(a  +  "b"), EXPANDED(SQUARE(1)), BRANCH); //> 25 a + "b" ((1) * (1)) first
    SAY("plain"); //> plain

    unsigned char small = 250;
    small += 10;
    SAY("%d %d %u %d %d", small, -7 / 2, 3u - 4, -7 % 3, -1 < 1u); //> 4 -3 4294967295 -1 0
    SAY("%ld %d %x %d", 1L << 40, -16 >> 2, ~0u >> 4, (short)70000); //> 1099511627776 -4 fffffff 4464
    SAY("%.9f %g %g %e %d", 0.1f + 0.2f, 1e5, 1e6 * 12.5, 1.5, (int)-2.9); //> 0.300000012 100000 1.25e+07 1.500000e+00 -2
    SAY("[%5d|%-5d|%05d|%+d|%#x|%.3d|%*s|%.2s|%c|%%]", 42, 42, -42, 42, 255, 7, 4, "a", "abc", 'z'); //> [   42|42   |-0042|+42|0xff|007|   a|ab|z|%]

    Point p = {.y = 2, .x = 1}, q = moved(p, 10);
    struct nested n = {'t', {{1, 2}, {3, 4}}, 0.5}, copy = n;
    copy.corners[1].y++;
    SAY("%d %d %d %d %d", p.x, q.x, moved((Point){5, 6}, 1).x, n.corners[1].y, copy.corners[1].y); //> 1 11 6 4 5
    SAY("%zu %zu %zu %zu", sizeof n, offsetof(struct nested, weight), sizeof(struct flags), sizeof names / sizeof *names); //> 32 24 4 4
    Word w = {0x01020304};
    struct flags f = {1, 9, -3, 'd'};
    f.b += 2;
    SAY("%d %d %d %d %c", w.bytes[0], f.a, f.b, f.c, f.d); //> 4 1 3 -3 d
    SAY("%s %d %d %d %d", names[3], names[2] == NULL, grid[1][1], grid[1][2], blue); //> three 1 5 0 6

    Node *head = NULL;
    for (int i = 0; i < 3; i++) {
        Node *node = malloc(sizeof *node);
        *node = (Node){next(), head};
        head = node;
    }
    for (Node *doomed; (doomed = head); free(doomed)) {
        printf("%d ", head->value);
        head = head->next;
    }
    SAY("%ld", factorial(20)); //> 12 11 10 2432902008176640000

    int count = 4, values[count];
    for (int *v = values; v < values + count; v++) *v = 7 * (v - values) % 4;
    qsort(values, count, sizeof(int), pick(1));
    SAY("%d %d %zu", values[1], 3[values], sizeof values); //> 1 3 16

    char text[16] = "a,b";
    strcat(text, ",c");
    for (char *part = strtok(text, ","); part; part = strtok(NULL, ",")) printf("<%s>", part);
    int parsed;
    double real;
    sscanf("12 and 2.5", "%d and %lf", &parsed, &real);
    SAY(" %d %g %g %d", parsed, real, sqrt(16), snprintf(text, 4, "%d", 123456)); //> <a><b><c> 12 2.5 4 6
    logged("%s %g\n", text, sum(2, 1, 2.0, 3, 4.0)); //> 123 2

    for (int i = 0; i < 5; i++) {
        switch (i) {
        case 0: continue;
        case 1: printf("one ");
        case 2 ... 3: printf("few "); break;
        default: goto done;
        }
    }
done:
    count = 5;
    switch (count % 2) { // into the middle of a loop
    case 0: do { printf("even ");
    case 1:      printf("odd "); } while ((count -= 2) > 0);
    }
    SAY("%d", ({ int t = 3; t * t; })); //> one few few few odd even odd even odd 9
    {
        int guarded __attribute__((cleanup(goodbye))) = 1;
        guarded++;
    } //> cleanup 2
    return 0;
}
