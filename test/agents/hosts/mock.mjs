// A model that answers "ok" in each of the four APIs that the agents speak, and can call one tool first.
import http from 'node:http';

const named = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
const plain = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
const chunk = (delta, finish_reason) => ({ id: 'c', model: 'm', choices: [{ index: 0, delta, finish_reason }] });

const MESSAGE_START = {
  type: 'message_start',
  message: { id: 'm', type: 'message', role: 'assistant', model: 'm', content: [], usage: { input_tokens: 1 } },
};
const responded = (item) =>
  named([
    { type: 'response.created', response: { id: 'r' } },
    { type: 'response.output_item.done', item },
    {
      type: 'response.completed',
      response: { id: 'r', usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } },
    },
  ]);

const ANSWERS = {
  '/v1/messages': named([
    MESSAGE_START,
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: 'ok' } },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 1 } },
    { type: 'message_stop' },
  ]),
  '/v1/responses': responded({
    type: 'message',
    role: 'assistant',
    id: 'm',
    content: [{ type: 'output_text', text: 'ok' }],
  }),
  '/v1/chat/completions': `${plain([chunk({ role: 'assistant', content: 'ok' }, null), chunk({}, 'stop')])}data: [DONE]\n\n`,
  ':streamGenerateContent': plain([
    { candidates: [{ content: { role: 'model', parts: [{ text: 'ok' }] }, finishReason: 'STOP' }] },
  ]),
};

const RESULTS = /"type":"function_call_output"|"role":"tool"|"type":"tool_result"/;

/** How the model of each API calls the tool whose name ends in `tool`. */
const CALLS = {
  '/v1/messages': (tools, { tool, input }) =>
    named([
      MESSAGE_START,
      {
        type: 'content_block_start',
        index: 0,
        content_block: {
          type: 'tool_use',
          id: 'toolu_1',
          name: tools.find(({ name }) => name.endsWith(tool)).name,
          input: {},
        },
      },
      {
        type: 'content_block_delta',
        index: 0,
        delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 1 } },
      { type: 'message_stop' },
    ]),
  '/v1/responses': (tools, { tool, input }) => {
    const offered = tools.flatMap(
      (one) => one.tools?.map(({ name }) => ({ name, namespace: one.name })) ?? { name: one.name },
    );
    const called = offered.find(({ name }) => name?.endsWith(tool));
    return responded({ type: 'function_call', call_id: 'c', ...called, arguments: JSON.stringify(input) });
  },
  '/v1/chat/completions': (tools, { tool, input }) => {
    const { name } = tools.map((one) => one.function).find((one) => one.name.endsWith(tool));
    const call = { index: 0, id: 'c', type: 'function', function: { name, arguments: JSON.stringify(input) } };
    return `${plain([chunk({ role: 'assistant', tool_calls: [call] }, null), chunk({}, 'tool_calls')])}data: [DONE]\n\n`;
  },
};

/**
 * `asked` resolves with the first request that offers tools. Side requests, for a title and the like, offer none.
 * With a `call`, the model makes that first, and it is the request with the result.
 */
export async function startMock(call) {
  let resolve;
  const asked = new Promise((done) => {
    resolve = done;
  });
  const server = http.createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const endpoint = Object.keys(ANSWERS).find((end) => request.url.split('?')[0].endsWith(end));
    if (!endpoint) return response.writeHead(404).end();
    const { tools = [] } = JSON.parse(body);
    const calls = call && tools.length > 0 && !RESULTS.test(body);
    if (tools.length > 0 && !calls) resolve(body);
    const answer = calls ? CALLS[endpoint](tools, call) : ANSWERS[endpoint];
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(answer);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  return { origin: `http://127.0.0.1:${server.address().port}`, asked };
}
