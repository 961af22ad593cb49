// A model that answers "ok" in each of the four APIs that the agents speak.
import http from 'node:http';

const named = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
const plain = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
const chunk = (delta, finish_reason) => ({ id: 'c', model: 'm', choices: [{ index: 0, delta, finish_reason }] });

const ANSWERS = {
  '/v1/messages': named([
    {
      type: 'message_start',
      message: { id: 'm', type: 'message', role: 'assistant', model: 'm', content: [], usage: { input_tokens: 1 } },
    },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: 'ok' } },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 1 } },
    { type: 'message_stop' },
  ]),
  '/v1/responses': named([
    { type: 'response.created', response: { id: 'r' } },
    {
      type: 'response.output_item.done',
      item: { type: 'message', role: 'assistant', id: 'm', content: [{ type: 'output_text', text: 'ok' }] },
    },
    {
      type: 'response.completed',
      response: { id: 'r', usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } },
    },
  ]),
  '/v1/chat/completions': `${plain([chunk({ role: 'assistant', content: 'ok' }, null), chunk({}, 'stop')])}data: [DONE]\n\n`,
  ':streamGenerateContent': plain([
    { candidates: [{ content: { role: 'model', parts: [{ text: 'ok' }] }, finishReason: 'STOP' }] },
  ]),
};

/** `asked` resolves with the first request that offers tools. Side requests, for a title and the like, offer none. */
export async function startMock() {
  let resolve;
  const asked = new Promise((done) => {
    resolve = done;
  });
  const server = http.createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const endpoint = Object.keys(ANSWERS).find((end) => request.url.split('?')[0].endsWith(end));
    if (!endpoint) return response.writeHead(404).end();
    if (JSON.parse(body).tools?.length > 0) resolve(body);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(ANSWERS[endpoint]);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  return { origin: `http://127.0.0.1:${server.address().port}`, asked };
}
