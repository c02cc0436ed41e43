/* No kernel yet. */
int main(void)
{
    return 77;
}
