import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useCallback, useContext, useLayoutEffect, useState } from 'preact/hooks';

/** Shows `message` until the returned function is called. */
const AddError = createContext<(message: string) => () => void>(() => () => {});

/** Shows `message` in the banner while the calling component is mounted. */
export function useErrorMessage(message: string | undefined): void {
  const addError = useContext(AddError);
  useLayoutEffect(() => (message === undefined ? undefined : addError(message)), [message]);
}

/** Shows each distinct error of its children once, above them. */
export function ErrorBanner({ children }: { children: ComponentChildren }): VNode {
  const [errors, setErrors] = useState<{ message: string }[]>([]);
  const addError = useCallback((message: string) => {
    const error = { message };
    setErrors((current) => [...current, error]);
    return () => setErrors((current) => current.filter((other) => other !== error));
  }, []);
  const messages = [...new Set(errors.map((error) => error.message))];
  return (
    <AddError.Provider value={addError}>
      {messages.length > 0 && (
        <div class="error" role="alert">
          {messages.map((message) => (
            <p key={message}>{message}</p>
          ))}
        </div>
      )}
      {children}
    </AddError.Provider>
  );
}
