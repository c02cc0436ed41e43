#include "base/secret.h"
#include "shorthash/md_padding.h"
#include "shorthash/recipes.h"
#include "vec/registers.h"

void areion_md_init(struct areion_md *md, const struct shorthash_ops *ops)
{
    md->ops = ops;
    md->total_bytes = 0;
    memset(md->pending, 0, sizeof md->pending);
    md_start(md->chain);
}

bool areion_md_update(struct areion_md *md, const uint8_t *data, size_t len)
{
    if (len > AREION_MD_MAX_BYTES - md->total_bytes)
        return false;
    size_t used = md->total_bytes % AREION_MD_BLOCK_BYTES;
    md->total_bytes += len;
    for (size_t taken; len > 0; used = 0, data += taken, len -= taken) {
        if (used == 0 && len >= AREION_MD_BLOCK_BYTES) {
            taken = len - len % AREION_MD_BLOCK_BYTES;
            md->ops->areion_md_compress(md->chain, data, len / AREION_MD_BLOCK_BYTES);
            continue;
        }
        taken = min_size(len, AREION_MD_BLOCK_BYTES - used);
        xor_bytes(md->pending + used, md->pending + used, data, taken);
        clear_registers();
        if (used + taken == AREION_MD_BLOCK_BYTES) {
            md->ops->areion_md_compress(md->chain, md->pending, 1);
            memset(md->pending, 0, AREION_MD_BLOCK_BYTES);
        }
    }
    return true;
}

void areion_md_final(struct areion_md *md, uint8_t digest[SHORTHASH_DIGEST_BYTES])
{
    md->ops->areion_md_compress(md->chain, md->pending, md_pad(md->pending, md->total_bytes));
    wipe(md->pending, sizeof md->pending);
    copy_32_bytes(digest, md->chain);
    clear_registers();
}
