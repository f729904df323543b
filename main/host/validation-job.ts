export function validationJob(_input: unknown, _emit: (event: unknown) => void): Promise<unknown> {
  return Promise.reject(new Error('Not built yet.'));
}
