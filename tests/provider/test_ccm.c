/* UNWRITTEN */
int main(void)
{
    return 77;
}
