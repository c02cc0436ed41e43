#include "modes/ocb.h"

#define VEC_BYTES 8 /* For scrub(). */
#include "vec/vec.h"

enum { STRIDE_BITS = 5 };
_Static_assert(1 << STRIDE_BITS == OCB_STRIDE_BLOCKS, "the strides take L[0] to L[STRIDE_BITS]");

static size_t key_state_room(const struct block_ops *ops)
{
    return round_up(ops->key_state_bytes, CACHE_LINE);
}

size_t ocb_size(const struct block_ops *ops)
{
    return sizeof(struct ocb) + 2 * key_state_room(ops);
}

void ocb_init(struct ocb *ocb, const struct block_ops *ops)
{
    ocb->ops = ops;
    ocb->known_l = 0;
    ocb->has_inverse = false;
}

static void *inverse_key(struct ocb *ocb)
{
    return ocb->key_states + key_state_room(ocb->ops);
}

/* In place. */
static void encrypt_block(struct ocb *ocb, void *x)
{
    ocb->ops->encrypt(ocb->key_states, x, x, 1);
}

INLINE block next_doubling(struct element *e)
{
    *e = doubled(*e, OCB_ORDER);
    return element_block(*e, OCB_ORDER);
}

WORKER stack_mark keep_key_worker(struct ocb *ocb, const uint8_t *key, size_t key_len)
{
    for (size_t at = 0; at < MAX_KEY_BYTES; at += sizeof(uint64_t))
        store_le64(ocb->key + at, at < key_len ? value_barrier(load_le64(key + at)) : 0);
    ocb->key_len = key_len;

    struct ocb_masks *masks = &ocb->masks;
    struct element e = load_element((const uint8_t *)&ocb->l_star, OCB_ORDER);
    ocb->l_dollar = next_doubling(&e);
    UNROLL
    for (size_t i = 0; i <= STRIDE_BITS; i++)
        masks->l[i] = next_doubling(&e);
    ocb->known_l = STRIDE_BITS + 1;
    ocb_fill_strides(masks);
    return stack_mark_here();
}

INLINE void clear_stream(struct ocb_stream *stream)
{
    stream->run = (struct ocb_run){0};
    block_store(stream->held, (block){0});
    stream->held_len = 0;
}

INLINE void clear_message(struct ocb_message *message)
{
    clear_stream(&message->data);
    clear_stream(&message->aad);
    block_store(message->scratch, (block){0});
    block_store(message->tag, (block){0});
}

static void set_inverse_key(struct ocb *ocb)
{
    ocb->ops->set_key(inverse_key(ocb), ocb->key, ocb->key_len, INVERSE);
    ocb->has_inverse = true;
}

void ocb_set_key(struct ocb *ocb, const uint8_t *key, size_t key_len, bool encrypting)
{
    clear_message(&ocb->message);
    if (ocb->known_l > STRIDE_BITS + 1)
        wipe(ocb->masks.l, ocb->known_l * sizeof(block));
    ocb->ops->set_key(ocb->key_states, key, key_len, FORWARD);
    ocb->l_star = (block){0};
    encrypt_block(ocb, &ocb->l_star);
    scrub(keep_key_worker(ocb, key, key_len));

    if (!encrypting) {
        set_inverse_key(ocb);
    } else if (ocb->has_inverse) {
        wipe(inverse_key(ocb), ocb->ops->key_state_bytes);
        ocb->has_inverse = false;
    }
}

/* The bits of high:low that follow its first `skip`, which is less than 64. */
INLINE uint64_t window(uint64_t high, uint64_t low, unsigned skip)
{
    return high << skip | low >> 1 >> (63 - skip);
}

/* The first offset is 128 bits of Stretch, which extends Ktop by a word. */
WORKER stack_mark stretch_worker(struct ocb_message *message, unsigned bottom)
{
    const struct element top = load_element(message->scratch, OCB_ORDER);
    const uint64_t extension = top.high ^ window(top.high, top.low, 8);
    message->data.run.offset =
        block_from_be64(window(top.high, top.low, bottom), window(top.low, extension, bottom));
    return stack_mark_here();
}

void ocb_start(struct ocb *ocb, const uint8_t *nonce, size_t nonce_len, size_t tag_len,
               bool encrypting)
{
    if (!encrypting && !ocb->has_inverse)
        set_inverse_key(ocb);
    ocb->work = encrypting ? OCB_ENCRYPT : OCB_DECRYPT;
    clear_message(&ocb->message);

    /* The block is seven bits of the tag's length, zeros, a one and the nonce. */
    struct element e = {.low = 1};
    size_t at = 0;
    for (; at + 4 <= nonce_len; at += 4)
        e = (struct element){e.low << 32 | load_be32(nonce + at), window(e.high, e.low, 32)};
    for (; at < nonce_len; at++)
        e = (struct element){e.low << 8 | nonce[at], window(e.high, e.low, 8)};
    e.high |= (uint64_t)(8 * tag_len % 128) << 57;

    const unsigned bottom = e.low % 64;
    e.low -= bottom;
    block_store(ocb->message.scratch, element_block(e, OCB_ORDER));
    encrypt_block(ocb, ocb->message.scratch);
    scrub(stretch_worker(&ocb->message, bottom));
}

WORKER stack_mark extend_l_worker(struct ocb *ocb, unsigned wanted)
{
    struct element e = load_element((const uint8_t *)&ocb->masks.l[ocb->known_l - 1], OCB_ORDER);
    for (unsigned i = ocb->known_l; i < wanted; i++)
        ocb->masks.l[i] = next_doubling(&e);
    ocb->known_l = wanted;
    return stack_mark_here();
}

/* A run's next blocks take the entries of L up to the highest bit of their numbers. */
INLINE unsigned l_wanted(const struct ocb_run *run, size_t blocks)
{
    return 64 - (unsigned)__builtin_clzll(run->blocks + blocks);
}

INLINE void run_with_known_l(struct ocb *ocb, enum ocb_work work, struct ocb_run *run,
                             const uint8_t *in, uint8_t *out, size_t blocks)
{
    block_ocb(ocb->ops, work == OCB_DECRYPT ? inverse_key(ocb) : ocb->key_states, work, &ocb->masks,
              run, in, out, blocks);
}

static void run_blocks(struct ocb *ocb, enum ocb_work work, struct ocb_run *run, const uint8_t *in,
                       uint8_t *out, size_t blocks)
{
    if (UNLIKELY(l_wanted(run, blocks) > ocb->known_l))
        scrub(extend_l_worker(ocb, l_wanted(run, blocks)));
    run_with_known_l(ocb, work, run, in, out, blocks);
}

/* These two are not memcpy() and memmove(), which leave data in registers that we cannot name. */
WORKER stack_mark hold_worker(struct ocb_stream *stream, const uint8_t *in, size_t len)
{
    const block x = block_load_partial(in, len);
    if (stream->held_len == 0)
        block_store(stream->held, x);
    else
        block_store_partial(stream->held + stream->held_len, x, min_size(len, OCB_BLOCK_BYTES - 1));
    stream->held_len += len;
    return stack_mark_here();
}

WORKER stack_mark move_up_worker(uint8_t *to, const uint8_t *from, size_t blocks)
{
    while (blocks-- > 0) {
        block_store(to + blocks * OCB_BLOCK_BYTES, block_load(from + blocks * OCB_BLOCK_BYTES));
        memory_barrier(to);
    }
    return stack_mark_here();
}

static void hold(struct ocb_stream *stream, const uint8_t *in, size_t len)
{
    if (len > 0)
        scrub(hold_worker(stream, in, len));
}

/* The input completes a held block. All that will be held is read before anything is written. */
OUT_OF_LINE void resume_stream(struct ocb *ocb, enum ocb_work work, struct ocb_stream *stream,
                               const uint8_t *in, uint8_t *out, size_t len)
{
    const size_t held = stream->held_len, head = OCB_BLOCK_BYTES - held;
    const size_t blocks = (len - head) / OCB_BLOCK_BYTES, tail = (len - head) % OCB_BLOCK_BYTES;
    uint8_t *first = ocb->message.scratch, *after = work == OCB_HASH ? NULL : out + OCB_BLOCK_BYTES;
    hold(stream, in, head);
    scrub(move_up_worker(first, stream->held, 1));
    stream->held_len = 0;
    hold(stream, in + len - tail, tail);

    /* Output runs `held` bytes ahead of input, so in place it would overwrite what comes next. */
    const uint8_t *rest = in + head;
    if (after && (uintptr_t)in - (uintptr_t)out < held) {
        scrub(move_up_worker(after, rest, blocks));
        rest = after;
    }
    run_blocks(ocb, work, &stream->run, first, out, 1);
    if (blocks > 0)
        run_blocks(ocb, work, &stream->run, rest, after, blocks);
}

OUT_OF_LINE void add_to_stream(struct ocb *ocb, enum ocb_work work, struct ocb_stream *stream,
                               const uint8_t *in, uint8_t *out, size_t len)
{
    const size_t tail = len % OCB_BLOCK_BYTES;
    if (len < OCB_BLOCK_BYTES - stream->held_len) {
        hold(stream, in, len);
    } else if (UNLIKELY(stream->held_len > 0)) {
        resume_stream(ocb, work, stream, in, out, len);
    } else {
        hold(stream, in + len - tail, tail);
        run_blocks(ocb, work, &stream->run, in, out, len / OCB_BLOCK_BYTES);
    }
}

void ocb_add_aad(struct ocb *ocb, const uint8_t *aad, size_t len)
{
    add_to_stream(ocb, OCB_HASH, &ocb->message.aad, aad, NULL, len);
}

void ocb_update(struct ocb *ocb, const uint8_t *in, uint8_t *out, size_t len)
{
    struct ocb_stream *data = &ocb->message.data;
    const size_t blocks = len / OCB_BLOCK_BYTES;
    if (LIKELY(blocks > 0 && len % OCB_BLOCK_BYTES == 0 && data->held_len == 0 &&
               l_wanted(&data->run, blocks) <= ocb->known_l))
        run_with_known_l(ocb, ocb->work, &data->run, in, out, blocks);
    else
        add_to_stream(ocb, ocb->work, data, in, out, len);
}

/* The first `len` bytes of x, which are fewer than a block, then a one and zeros. */
INLINE block padded(block x, size_t len)
{
    const block kept = block_load(leading_ones(len)), next = block_load(leading_ones(len + 1));
    return (x & kept) | ((next ^ kept) & 0x8080808080808080);
}

/* `scratch` has the pad. */
WORKER stack_mark end_data_worker(struct ocb_message *message, uint8_t *out, bool encrypting)
{
    struct ocb_stream *data = &message->data;
    const block input = block_load(data->held), output = input ^ block_load(message->scratch);
    block_store_partial(out, output, data->held_len);
    data->run.sum ^= padded(encrypting ? input : output, data->held_len);
    data->held_len = 0;
    return stack_mark_here();
}

void ocb_end_data(struct ocb *ocb, uint8_t *out)
{
    struct ocb_message *message = &ocb->message;
    if (message->data.held_len == 0)
        return;
    message->data.run.offset ^= ocb->l_star;
    ocb->ops->encrypt(ocb->key_states, (const uint8_t *)&message->data.run.offset, message->scratch,
                      1);
    scrub(end_data_worker(message, out, ocb->work == OCB_ENCRYPT));
}

/* The cipher's last inputs: the end of the AAD, and the tag's. */
WORKER stack_mark last_inputs_worker(struct ocb *ocb)
{
    struct ocb_message *message = &ocb->message;
    const struct ocb_stream *aad = &message->aad, *data = &message->data;
    if (aad->held_len > 0)
        block_store(message->scratch,
                    padded(block_load(aad->held), aad->held_len) ^ aad->run.offset ^ ocb->l_star);
    block_store(message->tag, data->run.sum ^ data->run.offset ^ ocb->l_dollar);
    return stack_mark_here();
}

WORKER stack_mark sum_tag_worker(struct ocb_message *message)
{
    block tag = block_load(message->tag) ^ message->aad.run.sum;
    if (message->aad.held_len > 0)
        tag ^= block_load(message->scratch);
    clear_message(message);
    block_store(message->tag, tag);
    return stack_mark_here();
}

void ocb_finish(struct ocb *ocb)
{
    struct ocb_message *message = &ocb->message;
    scrub(last_inputs_worker(ocb));
    if (message->aad.held_len > 0)
        encrypt_block(ocb, message->scratch);
    encrypt_block(ocb, message->tag);
    scrub(sum_tag_worker(message));
}

bool ocb_verify(struct ocb *ocb, const uint8_t *expected, size_t len)
{
    ocb_finish(ocb);
    const bool matches = secrets_equal(ocb->message.tag, expected, len);
    /* The tag that a forgery should have had is a secret. */
    wipe(ocb->message.tag, OCB_MAX_TAG_BYTES);
    return matches;
}
