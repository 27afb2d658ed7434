/* Adds up a table. It needs nothing of cc65's library. */
static const unsigned char table[] = { 5, 4, 3 };
unsigned char total, next;

void show (void);

static void plus (void)
{
    total += next;
}

void main (void)
{
    static unsigned char i;
    total = 0;
    for (i = 0; i < 3; ++i) {
        next = table[i];
        plus ();
    }
    show ();
}
