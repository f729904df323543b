import { mount } from 'svelte';
import './ui/tokens.css';
import './ui/base.css';
import App from './app/App.svelte';
import { AppState } from './app/app-state.svelte';

function report(error: unknown): void {
  window.shell.log(error instanceof Error ? (error.stack ?? error.message) : String(error));
}

window.addEventListener('error', ({ error, message }) => report(error ?? message));
window.addEventListener('unhandledrejection', ({ reason }) => report(reason));

mount(App, { target: document.body, props: { app: new AppState() } });
